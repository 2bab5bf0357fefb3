from tests.cluster.tables import until_acquainted
from tests.support.local import eventually
from tests.support.push import PushService


async def test_a_subscription_and_its_key_hold_on_the_other_node(node, monkeypatch):
    monkeypatch.setattr("tavola.community.push._LOOK_EVERY_S", 0.05)
    monkeypatch.setattr("tavola.community.push._ARRIVES_WITHIN_S", 0)
    async with PushService() as service:
        here, there = [await node(service.settings) for _ in range(2)]
        await until_acquainted(here, there)
        ada, ben = await here.player("Ada"), await here.player("Ben")
        await here.post("/api/me/push", service.subscription, ada)
        await eventually(lambda: ada.id in there.services.push._subscribers)
        table = await there.table("cards", [ada, ben])
        assert (await service.next(here))["table"] == table

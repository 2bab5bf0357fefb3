// Form fields: single ones, and whole sets made from a JSON Schema.

import { html } from "./dom.js";
import { t } from "./language.js";
import { button, row } from "./widgets.js";
import { named } from "./words.js";

/** @typedef {Record<string, any>} Schema A JSON Schema, as msgspec writes it. */
/** @typedef {{element: HTMLElement, read: () => unknown}} Field */

let fieldCount = 0;

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export function labelled(label, control, hint) {
  control.id = `field-${++fieldCount}`;
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  const parts = [html("label", { for: control.id }, label), control];
  const check = control.matches("[type=checkbox]");
  return html(
    "div",
    { class: check ? "field check" : "field" },
    check ? parts.reverse() : parts,
    hint ? html("small", { id: `${control.id}-hint` }, hint) : null,
  );
}

/**
 * A select whose values may be of any type.
 * @template T
 * @param {[T, string][]} choices Each value with its text.
 * @param {unknown} [initial]
 */
export function picker(choices, initial) {
  const options = choices.map(([value, text]) =>
    html("option", { selected: value === initial }, text),
  );
  const select = html("select", {}, options);
  return { select, read: () => choices[select.selectedIndex][0] };
}

/**
 * A schema with its reference followed, and with `X | None` read as an optional X.
 * @param {Schema} schema
 * @param {Schema} root
 * @returns {Schema}
 */
function resolved({ $ref, anyOf, ...own }, root) {
  if ($ref) {
    // A definition's title is the name of its class, which is no label for a field.
    const definition = root.$defs?.[$ref.replace("#/$defs/", "")] ?? {};
    return { ...resolved(definition, root), title: undefined, ...own };
  }
  if (!anyOf) return own;
  const kinds = anyOf.filter((/** @type {Schema} */ kind) => kind.type !== "null");
  const optional = kinds.length < anyOf.length;
  return { ...(kinds.length === 1 ? resolved(kinds[0], root) : {}), ...own, optional };
}

/**
 * The properties of an object schema that a person chooses.
 * @param {Schema} schema
 * @param {Schema} [root]
 */
export function visibleProperties(schema, root = schema) {
  return Object.entries(schema.properties ?? {})
    .map(([key, property]) => ({ key, schema: resolved(property, root) }))
    .filter(({ schema }) => !schema.hidden);
}

/**
 * @param {Schema} schema
 * @param {unknown} value
 */
export function valueText(schema, value) {
  if (typeof value === "boolean") return value ? t("Yes") : t("No");
  if (typeof value === "object") return JSON.stringify(value);
  return schema.labels?.[String(value)] ?? (schema.enum ? named(String(value)) : String(value));
}

/**
 * Fields for an object schema. `read` gives the object.
 * @param {Schema} schema
 * @param {{root?: Schema, fold?: boolean, values?: Record<string, unknown>}} [how] `fold` puts
 *   the optional fields out of the way, except those that start with one of `values`.
 */
export function schemaFields(schema, { root = schema, fold = false, values = {} } = {}) {
  const fields = visibleProperties(schema, root).map(({ key, schema }) => ({
    key,
    folded: fold && Boolean(schema.optional) && (values[key] ?? null) === null,
    // A tag such as an action's `type` has one value, which nobody needs to choose.
    ...(schema.enum?.length === 1 && !schema.optional
      ? { element: null, read: () => schema.enum?.[0] }
      : field(
          schema.title ?? named(key),
          { ...schema, default: key in values ? values[key] : schema.default },
          root,
        )),
  }));
  /** @param {boolean} folded */
  const elements = (folded) => fields.filter((f) => f.folded === folded).map((f) => f.element);
  const more = elements(true);
  return {
    element: html(
      "div",
      { class: "fields" },
      elements(false),
      more.length > 0 && folder(t("More rules"), ...more),
    ),
    read: () => Object.fromEntries(fields.map(({ key, read }) => [key, read()])),
  };
}

/**
 * The field for one property of an object schema.
 * @param {Schema} root
 * @param {string} name
 */
export function propertyField(root, name) {
  const { element, read } = schemaFields(
    { properties: { [name]: root.properties[name] } },
    { root },
  );
  return { element, read: () => read()[name] };
}

/**
 * Fields that stay folded away until they are wanted, or one of them is invalid.
 * @param {string} title
 * @param {...(HTMLElement | null | false)} fields
 */
export function folder(title, ...fields) {
  const body = html("div", { class: "fields" }, fields);
  const details = html("details", {}, html("summary", {}, title), body);
  details.addEventListener("invalid", () => details.setAttribute("open", ""), true);
  return details;
}

/**
 * @param {string} label
 * @param {Schema} schema
 * @param {Schema} root
 * @returns {Field}
 */
function field(label, schema, root) {
  const { type, optional } = schema;
  if (!optional && schema.properties) {
    const { element, read } = schemaFields(schema, { root, values: schema.default ?? {} });
    return { element: group(label, schema, element), read };
  }
  if (type === "array") return listField(label, schema, root);
  const { element, read } = control(schema);
  return { element: labelled(label, element, schema.description), read };
}

/**
 * @param {Schema} schema
 * @returns {Field}
 */
function control(schema) {
  const { type, optional } = schema;
  if (type === "boolean" && !optional) {
    const box = html("input", { type: "checkbox", checked: schema.default === true });
    return { element: box, read: () => box.checked };
  }
  if (schema.enum || type === "boolean") {
    // Schemas list an enum's values sorted; its labels keep the author's order.
    const order = Object.keys(schema.labels ?? {});
    const values = /** @type {unknown[]} */ (schema.enum ?? [true, false])
      .filter((value) => value !== null)
      .sort((a, b) => order.indexOf(String(a)) - order.indexOf(String(b)));
    /** @type {[unknown, string][]} */
    const choices = values.map((value) => [value, valueText(schema, value)]);
    if (optional || schema.enum?.includes(null)) choices.unshift([null, t("Standard")]);
    const { select, read } = picker(choices, schema.default);
    return { element: select, read };
  }
  if (type === "integer" || type === "number") return numberControl(schema);
  if (type !== "string") return jsonControl(schema);
  const input = html("input", {
    value: String(schema.default ?? ""),
    required: !optional && Boolean(schema.minLength),
    minlength: schema.minLength,
    maxlength: schema.maxLength,
    autocomplete: "off",
  });
  return { element: input, read: () => (optional && !input.value ? null : input.value) };
}

/**
 * @param {Schema} schema
 * @returns {Field}
 */
function numberControl(schema) {
  const { exclusiveMinimum: above, exclusiveMaximum: below } = schema;
  const unit = Number(schema.type === "integer");
  const input = html("input", {
    type: "number",
    value: String(schema.default ?? ""),
    required: !schema.optional,
    placeholder: schema.optional && t("Standard"),
    min: above === undefined ? schema.minimum : above + unit,
    max: below === undefined ? schema.maximum : below - unit,
    step: unit || "any",
  });
  return { element: input, read: () => (input.value ? input.valueAsNumber : null) };
}

/**
 * What has no better control, such as a mapping or a union, is typed as JSON.
 * @param {Schema} schema
 * @returns {Field}
 */
function jsonControl(schema) {
  const initial = schema.default ?? (schema.type === "object" && !schema.properties ? {} : null);
  const input = html("input", { value: JSON.stringify(initial), required: true });
  input.addEventListener("input", () => {
    try {
      JSON.parse(input.value);
      input.setCustomValidity("");
    } catch {
      input.setCustomValidity(t("Write this as JSON."));
    }
  });
  return { element: input, read: () => JSON.parse(input.value) };
}

/**
 * @param {string} label
 * @param {Schema} schema
 * @param {...(HTMLElement | false)} children
 */
function group(label, { description }, ...children) {
  const hint = description ? html("small", {}, description) : null;
  return html("fieldset", { class: "field" }, html("legend", {}, label), hint, children);
}

/**
 * A field for each item: a fixed set for a tuple, or as many as the person adds.
 * @param {string} label
 * @param {Schema} schema
 * @param {Schema} root
 * @returns {Field}
 */
function listField(label, schema, root) {
  const { prefixItems, minItems = 0, maxItems = Infinity } = schema;
  const initial = Array.isArray(schema.default) ? schema.default : [];
  const rows = html("div", { class: "fields" });
  /** @type {Field[]} */
  const items = [];
  const more = button(t("Add one"), () => resize(items.length + 1), "small");
  const fewer = button(t("Remove last"), () => resize(items.length - 1), "small");
  /** @param {number} length */
  const resize = (length) => {
    while (items.length > length) items.pop()?.element.remove();
    for (let at = items.length; at < length; at++) {
      const kind = resolved(prefixItems?.[at] ?? (schema.items || {}), root);
      items.push(field(`${label} ${at + 1}`, { ...kind, default: initial[at] }, root));
      rows.append(items[at].element);
    }
    more.disabled = length >= maxItems;
    fewer.disabled = length <= (schema.optional ? 0 : minItems);
  };
  resize(Math.max(initial.length, schema.optional ? 0 : minItems));
  const fixed = minItems === maxItems && !schema.optional;
  return {
    element: group(label, schema, rows, !fixed && row(more, fewer)),
    read: () => (schema.optional && !items.length ? null : items.map((item) => item.read())),
  };
}

/** A refusal: a `code` for programs, and a `message` for people. */
export class ApiError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * @param {unknown} error
 * @param {string} code
 */
export const hasCode = (error, code) => error instanceof ApiError && error.code === code;

export const NOT_SENT = { code: "offline", message: "Not sent: there is no connection just now." };

import { t } from "./strings";

export interface ErrorDetails {
  code: string;
  /** A more specific cause than `code`. */
  reason?: string;
  /** The request field that was rejected. */
  field?: string;
  /** The bound that was exceeded. */
  limit?: number;
  /** Untranslatable text, such as a JavaScript error in the user's code. */
  detail?: string;
}

/** An error response from the server. Its text is looked up by `details`; `message` is never displayed. */
export class ServerError extends Error {
  constructor(
    message: string,
    readonly details: ErrorDetails,
  ) {
    super(message);
  }
}

type Values = Record<string, string | number>;
type ErrorCatalogue = { find(key: string, values?: Values): string | undefined };

const catalogues: ErrorCatalogue[] = [];

/** Adds the keys "error.REASON", "error.CODE" and "field.NAME" of `catalogue` to those that `formatError` searches. */
export function addErrorMessages(catalogue: ErrorCatalogue): void {
  catalogues.unshift(catalogue);
}

const findMessage = (key: string, values?: Values) =>
  catalogues.map((catalogue) => catalogue.find(key, values)).find(Boolean);

/** Formats `error` as a user-facing sentence. An error that a page throws must have a translated `message`. */
export function formatError(error: unknown): string {
  // A TypeError, such as that of a failed import(), has the browser's own English message.
  if (!(error instanceof Error) || error instanceof TypeError) return t("unexpectedError");
  if (!(error instanceof ServerError)) return error.message;
  const { code, reason, field, limit = 0, detail = "" } = error.details;
  const values = { field: findMessage(`field.${field}`) ?? field ?? "", limit, detail };
  return (
    findMessage(`error.${reason}`, values) ??
    findMessage(`error.${code}`, values) ??
    t("unknownError", { code })
  );
}

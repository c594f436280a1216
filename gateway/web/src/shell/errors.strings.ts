import { defineMessages } from "../i18n/define";

export const t = defineMessages(import.meta.url, {
  "error.unreachable": "The server cannot be reached. Check your connection.",
  "error.bad_request": "The server did not accept the request.",
  "error.unauthorized": "You are not signed in.",
  "error.forbidden": "You do not have access to that.",
  "error.not_found": "That was not found.",
  "error.too_many_requests": "Too many attempts. Try again shortly.",
  "error.internal_server_error": "Something went wrong on the server. Try again.",
  "error.service_unavailable": "The server is busy. Try again shortly.",
  "error.storage_full": "The server’s storage is full.",
  "error.foreign_origin": "The server does not accept this address. Its operator must set PUBLIC_URL.",
  "error.external_accounts": "This server uses another site’s accounts. Sign in there.",
  "error.hand_not_found": "That hand was not found. It may not have ended yet, or have expired.",
  "error.no_finished_hands": "There are no finished hands.",
  "error.too_many_hands": "One download holds at most {limit, number} hands.",
  "error.hand_void": "This hand is void.",
  "error.hand_not_verifiable": "This hand was not dealt verifiably, so it has no proof.",
  "error.hand_damaged": "This hand’s record is damaged.",
  "error.field_empty": "{field} must not be empty.",
  "error.field_too_short":
    "{field} must be at least {limit, plural, one {# character} other {# characters}}.",
  "error.field_too_long": "{field} must be at most {limit, plural, one {# character} other {# characters}}.",
  "error.field_too_small": "{field} must be at least {limit, number}.",
  "error.field_too_large": "{field} must be at most {limit, number}.",
  "error.field_invalid": "{field} is not valid.",
  "field.displayName": "Your name",
});

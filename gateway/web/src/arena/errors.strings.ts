import { defineMessages } from "../i18n/define";

export const t = defineMessages(import.meta.url, {
  "error.player_not_found": "No public player has that address.",
  "error.own_player_not_found": "Your account has no player with that address.",
  "error.match_not_found": "No match has that address.",
  "error.version_not_found": "That version does not exist.",
  "error.too_many_players": "An account may have at most {limit, plural, one {# player} other {# players}}.",
  "error.player_inactive": "This player is inactive.",
  "error.no_published_code": "This player has no published code.",
  "error.no_opponent": "There is nobody to challenge.",
  "error.opponent_is_self": "A player cannot challenge itself.",
  "error.opponent_not_found": "The opponent is not a public player.",
  "error.opponent_has_no_code": "The opponent has published no code.",
  "error.opponent_inactive": "The opponent is an inactive player.",
  "error.opponent_script_error": "The opponent’s code does not load.",
  "error.script_error": "The code does not load: {detail}",
  "error.code_too_large": "The code must be at most {limit, plural, one {# byte} other {# bytes}}.",
  "error.version_quota_exceeded":
    "This account’s versions would exceed {limit, number} MB. Delete old ones through the API.",
  "field.name": "The name",
  "field.signature": "The signature",
  "field.submittedBy": "The author’s name",
  "field.notes": "The text of the notes",
  "field.code": "The code",
  "field.seed": "The seed",
});

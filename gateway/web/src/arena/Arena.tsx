import { NotFound } from "../dash/components";
import { addErrorMessages } from "../ui/errors";
import { ArenaHome } from "./ArenaHome";
import { EditorPage } from "./editor/EditorPage";
import { t } from "./errors.strings";
import { ARENA_BACK_LINK } from "./links";
import { MatchPage } from "./MatchPage";
import { PlayerProfile } from "./PlayerProfile";
import "./arena.css";

addErrorMessages(t);

/** Selects the page from `location.pathname`. */
export function Arena() {
  const [, section, id, part] = location.pathname.split("/").filter(Boolean);
  if (!section) return <ArenaHome />;
  if (section === "matches" && id && !part) return <MatchPage urlId={id} />;
  if (section === "players" && id && !part) return <PlayerProfile urlId={id} />;
  if (section === "players" && id && part === "editor") return <EditorPage urlId={id} />;
  return <NotFound back={ARENA_BACK_LINK} />;
}

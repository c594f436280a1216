import { NotFound } from "../dash/components";
import { Shell } from "../shell/Shell";
import { ClockPage } from "./clock/ClockPage";
import { CreatePage } from "./create/CreatePage";
import { BACK_LINK, LobbyPage } from "./lobby/LobbyPage";
import "../rooms/dialogs/dialogs.css";
import "./tournaments.css";

/** Selects the page from `location.pathname`. */
export function Tournaments() {
  const [, code, subpage] = location.pathname.split("/").filter(Boolean);
  if (code && subpage === "clock") return <ClockPage code={code.toUpperCase()} />;
  if (subpage)
    return (
      <Shell>
        <NotFound back={BACK_LINK} />
      </Shell>
    );
  return <Shell>{code ? <LobbyPage code={code.toUpperCase()} /> : <CreatePage />}</Shell>;
}

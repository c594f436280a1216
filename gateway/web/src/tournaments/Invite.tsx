import { useState } from "preact/hooks";
import { SharedLink } from "../rooms/dialogs/SharedLink";
import { Button } from "../ui/Button";
import { buildClockPath, buildLobbyPath, buildSharedUrl } from "./links";
import { t } from "./shared.strings";

/** The links to the lobby and to the clock of the tournament `code`. */
export function Invite({ code, publicUrl }: { code: string; publicUrl?: string }) {
  const [isClock, setIsClock] = useState(false);
  return (
    <>
      <div class="dialog-choices">
        {[false, true].map((option) => (
          <Button
            key={String(option)}
            small
            aria-pressed={option === isClock}
            onClick={() => setIsClock(option)}
          >
            {t(option ? "inviteClock" : "inviteLobby")}
          </Button>
        ))}
      </div>
      <SharedLink url={buildSharedUrl((isClock ? buildClockPath : buildLobbyPath)(code), publicUrl)}>
        {isClock ? t("clockCaption") : <JoinCaption code={code} />}
      </SharedLink>
    </>
  );
}

export function JoinCaption({ code }: { code: string }) {
  return <>{t.rich("lobbyCaption", { code, b: (children) => <b class="invite-code">{children}</b> })}</>;
}

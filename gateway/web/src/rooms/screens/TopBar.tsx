import { Logo } from "../../shell/Shell";
import { IconButton } from "../../ui/Button";
import { ChatButton } from "../chat/ChatButton";
import { createDialogOpener } from "../dialogs/open";
import { t } from "../dialogs/strings";
import type { Room } from "../room";
import { TableFacts } from "./TableFacts";

export function TopBar({ room }: { room: Room }) {
  return (
    <header class="top-bar">
      <Logo />
      <TableFacts room={room} />
      <IconButton
        class="when-roomy"
        icon="invite"
        label={t("invite")}
        onClick={createDialogOpener("invite")}
      />
      {!room.isSpectator.value && (
        <IconButton
          class="when-roomy"
          icon="history"
          label={t("pastHands")}
          onClick={createDialogOpener("history")}
        />
      )}
      <ChatButton room={room} />
      <IconButton
        class="without-sidebar"
        icon="log"
        label={t("handLog")}
        onClick={createDialogOpener("log")}
      />
      <IconButton icon="menu" label={t("menu")} onClick={createDialogOpener("menu")} />
    </header>
  );
}

import { useState } from "preact/hooks";
import { Dialog } from "../../ui/Dialog";
import type { Player } from "../../wire/arena";
import { OwnerLabel, PlayerRow } from "../badges";
import { SearchBox, SearchResults } from "../Search";
import { t } from "./strings";

export function OpponentSearch({
  excludedUrlId,
  onSelect,
  onClose,
}: {
  excludedUrlId: string;
  onSelect: (player: Player) => void;
  onClose: () => void;
}) {
  const [query, setQuery] = useState("");
  const selectOpponent = (player: Player) => {
    onSelect(player);
    onClose();
  };
  return (
    <Dialog title={t("jobs.chooseOpponent")} onClose={onClose}>
      <SearchBox onSearch={setQuery} />
      <SearchResults query={query}>
        {(player) =>
          player.urlId !== excludedUrlId && (
            <button key={player.urlId} type="button" class="line" onClick={() => selectOpponent(player)}>
              <PlayerRow player={player}>
                <OwnerLabel player={player} />
              </PlayerRow>
            </button>
          )
        }
      </SearchResults>
    </Dialog>
  );
}

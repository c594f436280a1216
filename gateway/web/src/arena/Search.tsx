import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { callApi } from "../shell/api";
import { Await, Empty } from "../ui/states";
import { useLoad } from "../ui/useLoad";
import type { Player, PlayerList } from "../wire/arena";
import { t } from "./strings";

const DEBOUNCE_MS = 200;

/** A search input that calls `onSearch` with its trimmed text, debounced by DEBOUNCE_MS. */
export function SearchBox({ onSearch }: { onSearch: (query: string) => void }) {
  const [inputText, setInputText] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => onSearch(inputText.trim()), DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [inputText]);
  return (
    <input
      class="input"
      type="search"
      aria-label={t("search.label")}
      placeholder={t("search.label")}
      maxLength={100}
      value={inputText}
      onInput={(event) => setInputText(event.currentTarget.value)}
    />
  );
}

export function SearchResults({
  query,
  children,
}: {
  query: string;
  children: (player: Player) => ComponentChildren;
}) {
  const results = useLoad(query, () =>
    callApi<PlayerList>("GET", `/api/arena/players?q=${encodeURIComponent(query)}`),
  );
  return (
    <Await value={results}>
      {({ players }) =>
        players.length > 0 ? (
          <div class="rows">{players.map(children)}</div>
        ) : (
          <Empty title={t("search.empty")}>{t("search.emptyHint")}</Empty>
        )
      }
    </Await>
  );
}

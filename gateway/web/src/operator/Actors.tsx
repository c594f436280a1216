import { useState } from "preact/hooks";
import { MoreButton, Panel, StaleNotice } from "../dash/components";
import { usePoll } from "../dash/usePoll";
import { formatChips } from "../ui/format";
import { Await, Empty } from "../ui/states";
import type { ActorNode } from "../wire/actors";
import type { ActorTree } from "../wire/operator";
import { callAdminApi, REFRESH_MS } from "./admin";
import { t } from "./strings";

const PAGE_SIZE = 30;

const filterNullNodes = (nodes: (ActorNode | null)[] = []) => nodes.filter((node) => node !== null);
const flattenNodes = (nodes?: (ActorNode | null)[]): ActorNode[] =>
  filterNullNodes(nodes).flatMap((node) => [node, ...flattenNodes(node.children)]);
const useTree = () =>
  usePoll("tree", 2 * REFRESH_MS, () => callAdminApi<ActorTree>("GET", "/api/operator/actors"));

export function Actors() {
  const tree = useTree();
  return (
    <Await value={tree}>
      {({ kinds, actors }) => (
        <>
          <StaleNotice reason={tree.staleReason} />
          <div class="split">
            <Panel title={t("actors.tree")}>
              <TreeNodeList nodes={filterNullNodes(actors)} />
            </Panel>
            <Panel title={t("actors.mailboxes")}>
              <table class="data">
                <thead>
                  <tr>
                    <th>{t("actors.kind")}</th>
                    <th class="number">{t("actors.live")}</th>
                    <th class="number">{t("actors.waiting")}</th>
                    <th class="number">{t("actors.deepest")}</th>
                  </tr>
                </thead>
                <tbody>
                  {kinds.map(({ kind, live, mailbox, deepestMailbox }) => (
                    <tr key={kind}>
                      <th scope="row" class="wrap">
                        {kind}
                      </th>
                      {[live, mailbox, deepestMailbox].map((count, column) => (
                        <td key={column} class={count ? "number" : "number muted"}>
                          {formatChips(count)}
                        </td>
                      ))}
                    </tr>
                  ))}
                </tbody>
              </table>
            </Panel>
          </div>
        </>
      )}
    </Await>
  );
}

/** Lists sibling actors by descending mailbox depth. */
function TreeNodeList({ nodes }: { nodes: ActorNode[] }) {
  const [visibleCount, setVisibleCount] = useState(PAGE_SIZE);
  return (
    <div class="rows">
      {nodes
        .toSorted((a, b) => b.mailbox - a.mailbox)
        .slice(0, visibleCount)
        .map((node) => (
          <TreeNode key={node.id} node={node} />
        ))}
      {nodes.length > visibleCount && <MoreButton onClick={() => setVisibleCount(4 * visibleCount)} />}
    </div>
  );
}

function TreeNode({ node }: { node: ActorNode }) {
  const [open, setOpen] = useState(false);
  const children = filterNullNodes(node.children);
  const text = (
    <>
      <b>{node.kind}</b> <code>{node.label}</code>{" "}
      <span class="small muted">
        {t("messageCount", { count: node.messages })}
        {children.length > 0 && ` · ${t("actors.childCount", { count: children.length })}`}
      </span>{" "}
      {node.mailbox > 0 && <span class="badge bad">{t("actors.waitingCount", { count: node.mailbox })}</span>}
    </>
  );
  if (children.length === 0) return <p class="leaf wrap">{text}</p>;
  return (
    <details class="branch wrap" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{text}</summary>
      {open && <TreeNodeList nodes={children} />}
    </details>
  );
}

export function Rooms() {
  const tree = useTree();
  const [query, setQuery] = useState("");
  const [visibleCount, setVisibleCount] = useState(PAGE_SIZE);
  const rooms = flattenNodes(tree.data?.actors).filter(
    ({ kind, label }) => kind === "room" && label?.toLowerCase().includes(query.trim().toLowerCase()),
  );
  return (
    <Panel title={t("tabs.rooms")}>
      <input
        class="input"
        type="search"
        aria-label={t("rooms.search")}
        placeholder={t("rooms.search")}
        onInput={(event) => setQuery(event.currentTarget.value)}
      />
      <StaleNotice reason={tree.staleReason} />
      <Await value={tree}>
        {() => (
          <div class="rows">
            {rooms.length === 0 && (
              <Empty title={query ? t("rooms.noMatchForQuery") : t("rooms.empty")}>
                {query.trim() && (
                  <a href={`#hands/room/${encodeURIComponent(query.trim())}`}>{t("rooms.findHands")}</a>
                )}
              </Empty>
            )}
            {rooms.slice(0, visibleCount).map((room) => {
              const [id, code] = room.label?.split(" ") ?? [];
              const isPlaying = flattenNodes(room.children).some((actor) => actor.kind === "match");
              return (
                <a key={room.id} class="line" href={`#hands/room/${id}`}>
                  <span class="line-main">
                    <b>{code}</b>
                    <code class="muted clip">{id}</code>
                  </span>
                  <span class="line-end small">
                    {isPlaying ? t("rooms.inMatch") : t("rooms.noMatch")}
                    <span class="muted">{t("messageCount", { count: room.messages })}</span>
                  </span>
                </a>
              );
            })}
            {rooms.length > visibleCount && <MoreButton onClick={() => setVisibleCount(4 * visibleCount)} />}
          </div>
        )}
      </Await>
    </Panel>
  );
}

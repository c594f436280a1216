import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Await } from "../ui/states";
import { useLoad } from "../ui/useLoad";
import { MoreButton } from "./components";

interface PagedListProps<T> {
  /** The list reloads from the first page when this changes. */
  resetKey: string;
  /** Loads the page at `cursor`, which is "" for the first page. */
  loadPage: (cursor: string) => Promise<{ items: T[]; next: string | null }>;
  empty: ComponentChildren;
  children: (item: T) => ComponentChildren;
}

/** A cursor-paginated list with a "Show more" button. */
export function PagedList<T>(props: PagedListProps<T>) {
  return (
    <div class="rows">
      <Page key={props.resetKey} {...props} cursor="" />
    </div>
  );
}

function Page<T>(props: PagedListProps<T> & { cursor: string }) {
  const [isExpanded, setExpanded] = useState(false);
  const page = useLoad(props.cursor, () => props.loadPage(props.cursor));
  return (
    <Await value={page}>
      {({ items, next }) => (
        <>
          {items.length === 0 && !props.cursor && props.empty}
          {items.map(props.children)}
          {next &&
            (isExpanded ? (
              <Page {...props} cursor={next} />
            ) : (
              <MoreButton onClick={() => setExpanded(true)} />
            ))}
        </>
      )}
    </Await>
  );
}

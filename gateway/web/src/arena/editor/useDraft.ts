import { useEffect, useLayoutEffect, useMemo, useReducer, useState } from "preact/hooks";
import { removeStored } from "../../ui/storage";
import { type Draft, DraftStore } from "./drafts";

/** The editor's code: this tab's draft if it has one, and otherwise `liveCode`, whose changes it then follows. */
export function useDraft(urlId: string, liveCode: string) {
  const drafts = useMemo(() => new DraftStore(urlId), [urlId]);
  const [text, setCode] = useState(() => {
    drafts.removePublished(liveCode);
    return drafts.openDraft() ?? liveCode;
  });
  const [baseCode, setBaseCode] = useState(liveCode);
  const code = text === baseCode ? liveCode : text;
  const isEdited = code !== liveCode;
  const [isSaved, setSaved] = useState(true);
  const [, rerender] = useReducer<number, void>((count) => count + 1, 0);

  useLayoutEffect(() => {
    setCode(code);
    setBaseCode(liveCode);
    drafts.removePublished(liveCode);
  }, [liveCode]);
  useLayoutEffect(() => {
    if (!isEdited) drafts.clearDraft();
    setSaved(!isEdited || drafts.saveDraft(code));
    rerender();
  }, [code, isEdited]);
  useEffect(() => {
    const controller = new AbortController();
    const restoreDraft = () => {
      drafts.restoreDraft();
      rerender();
    };
    // A frozen page, or one in the back/forward cache, can miss storage events.
    for (const type of ["storage", "pageshow", "focus"])
      addEventListener(type, restoreDraft, { signal: controller.signal });
    return () => controller.abort();
  }, [drafts]);

  const removeDraft = (draft: Draft) => {
    removeStored(draft.name);
    rerender();
  };
  const otherDrafts = drafts.listOthers().filter((draft) => draft.code !== code);
  return { code, setCode, isEdited, isSaved, drafts, otherDrafts, removeDraft };
}

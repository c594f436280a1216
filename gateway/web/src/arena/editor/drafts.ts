// Unpublished code in browser storage. Each tab writes its own key, so no tab overwrites another's draft.
import { listStoredNames, readStored, removeStored, writeStored } from "../../ui/storage";

export interface Draft {
  /** `arena.draft.URL_ID.SAVED_AT.RANDOM`. */
  name: string;
  code: string;
  /** Unix milliseconds, or 0 if `name` has no timestamp. */
  savedAt: number;
}

/** One tab's view of one player's drafts. */
export class DraftStore {
  private readonly prefix: string;
  /** The draft that is in this tab's editor. */
  private current: Draft | undefined;

  constructor(urlId: string) {
    this.prefix = `arena.draft.${urlId}`;
  }

  /** Selects this tab's draft from before a reload, or else the newest one, and returns its code. */
  openDraft(): string | undefined {
    const drafts = this.listAll();
    const name = readStored<string>(this.prefix, "sessionStorage");
    this.selectDraft(drafts.find((draft) => draft.name === name) ?? drafts[0]);
    return this.current?.code;
  }

  /** Makes `draft` this tab's draft. The previous one stays in storage. */
  selectDraft(draft: Draft | undefined): void {
    this.current = draft;
    writeStored(this.prefix, draft?.name ?? null, "sessionStorage");
  }

  /** Replaces this tab's draft. Returns false, and keeps the previous one, if the browser rejects the write. */
  saveDraft(code: string): boolean {
    return code === this.current?.code || this.writeDraft(code, Date.now());
  }

  /** Deletes this tab's draft. */
  clearDraft(): void {
    if (this.current) removeStored(this.current.name);
    this.selectDraft(undefined);
  }

  /** Writes this tab's draft again if another tab, which had opened the same draft, has replaced or deleted it. */
  restoreDraft(): void {
    if (this.current && readStored(this.current.name) === undefined)
      this.writeDraft(this.current.code, this.current.savedAt);
  }

  /** Deletes the drafts that equal `code`, which has been published. */
  removePublished(code: string): void {
    for (const draft of this.listOthers()) if (draft.code === code) removeStored(draft.name);
  }

  /** The drafts of other tabs, open or closed, newest first. */
  listOthers(): Draft[] {
    return this.listAll().filter((draft) => draft.name !== this.current?.name);
  }

  private listAll(): Draft[] {
    return listStoredNames()
      .filter((name) => `${name}.`.startsWith(`${this.prefix}.`))
      .flatMap((name) => {
        const code = readStored<string>(name);
        const savedAt = Number.parseInt(name.slice(this.prefix.length + 1), 10) || 0;
        return code === undefined ? [] : [{ name, code, savedAt }];
      })
      .sort((a, b) => b.savedAt - a.savedAt);
  }

  private writeDraft(code: string, savedAt: number): boolean {
    const name = `${this.prefix}.${savedAt}.${Math.random().toString(36).slice(2)}`;
    if (!writeStored(name, code)) return false;
    if (this.current) removeStored(this.current.name);
    this.selectDraft({ name, code, savedAt });
    return true;
  }
}

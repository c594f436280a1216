import { useState } from "preact/hooks";
import { RelativeTime } from "../../dash/components";
import { PagedList } from "../../dash/PagedList";
import { callApi } from "../../shell/api";
import { Button } from "../../ui/Button";
import { Confirm, Dialog } from "../../ui/Dialog";
import { Empty } from "../../ui/states";
import type { Version, VersionList } from "../../wire/arena";
import { Author, formatRecord } from "../badges";
import type { Draft } from "./drafts";
import { t } from "./strings";

interface HistoryProps {
  urlId: string;
  /** The drafts of other tabs. */
  drafts: Draft[];
  onLoadDraft: (draft: Draft) => void;
  onDeleteDraft: (draft: Draft) => void;
  onLoad: (code: string) => void;
  onClose: () => void;
}

/** Lists the player's versions with their private notes. `onLoad` receives the code of the selected version. */
export function History({ urlId, drafts, onLoadDraft, onDeleteDraft, onLoad, onClose }: HistoryProps) {
  const [draftToDelete, setDraftToDelete] = useState<Draft>();
  const loadPage = async (offset: string) => {
    const path = `/api/agent/player/versions?player=${urlId}&offset=${Number(offset)}`;
    const { versions, hasMore } = await callApi<VersionList>("GET", path);
    return { items: versions, next: hasMore ? String(Number(offset) + versions.length) : null };
  };
  const selectVersion = ({ code }: Version) => {
    onLoad(code);
    onClose();
  };
  if (draftToDelete)
    return (
      <Confirm
        title={t("history.deleteTitle")}
        confirm={t("history.deleteConfirm")}
        onClose={() => setDraftToDelete(undefined)}
        onConfirm={() => onDeleteDraft(draftToDelete)}
      >
        {t("history.deleteWarning")}
      </Confirm>
    );
  return (
    <Dialog title={t("versions")} onClose={onClose}>
      <p class="muted small">{t("history.loadNote")}</p>
      {drafts.length > 0 && (
        <section class="rows" aria-label={t("history.drafts")}>
          {drafts.map((draft) => (
            <div key={draft.name} class="line">
              <span class="line-main">
                <span class="clip">
                  <b>{t("history.draft")}</b> <code>{draft.code.trimStart().split("\n", 1)}</code>
                </span>
                <span class="small muted">
                  {t("history.lineCount", { count: draft.code.split("\n").length })}
                  {draft.savedAt > 0 && (
                    <>
                      {" "}
                      · <RelativeTime time={draft.savedAt} />
                    </>
                  )}
                </span>
              </span>
              <Button
                small
                tone="quiet"
                aria-label={t("history.deleteDraft")}
                onClick={() => setDraftToDelete(draft)}
              >
                {t("history.delete")}
              </Button>
              <Button
                small
                aria-label={t("history.loadDraft")}
                onClick={() => {
                  onLoadDraft(draft);
                  onClose();
                }}
              >
                {t("history.load")}
              </Button>
            </div>
          ))}
        </section>
      )}
      <PagedList resetKey={urlId} loadPage={loadPage} empty={<Empty title={t("history.empty")} />}>
        {(version: Version) => (
          <div key={version.version} class="line">
            <span class="line-main">
              <span class="clip">
                <b>v{version.version}</b> <Author name={version.submittedBy} />
              </span>
              <span class="small muted">
                {formatRecord(version)} · <RelativeTime time={version.createdAt} />
              </span>
              {version.notes && <bdi class="small">{version.notes}</bdi>}
            </span>
            <Button
              small
              aria-label={t("history.loadVersion", { version: version.version })}
              onClick={() => selectVersion(version)}
            >
              {t("history.load")}
            </Button>
          </div>
        )}
      </PagedList>
    </Dialog>
  );
}

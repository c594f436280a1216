import { useState } from "preact/hooks";
import { fetchOrThrow, throwNetworkError } from "../shell/api";
import { Button } from "../ui/Button";
import { formatError } from "../ui/errors";
import { showToast } from "../ui/messages";
import { saveFile } from "../ui/save-file";
import type { MatchReport } from "../wire/lab";

/** Saves a match's PHH file. A plain link would also save an error response (404, 410 or 429) as a file. */
async function downloadHands(matchId: string): Promise<void> {
  const response = await fetchOrThrow(`/api/lab/matches/${matchId}/phh`);
  saveFile(`${matchId}.phhs`, await response.blob().catch(throwNetworkError));
}

export function DownloadButton({ match }: { match: MatchReport }) {
  const [isBusy, setBusy] = useState(false);
  async function startDownload() {
    if (isBusy) return;
    setBusy(true);
    await downloadHands(match.matchId).catch((error) => showToast(formatError(error)));
    setBusy(false);
  }
  return (
    <Button
      small
      icon={isBusy ? undefined : "download"}
      disabled={match.handsPlayed === 0}
      aria-disabled={isBusy || undefined}
      onClick={startDownload}
    >
      {isBusy && <span class="spinner" />}
      PHH
    </Button>
  );
}

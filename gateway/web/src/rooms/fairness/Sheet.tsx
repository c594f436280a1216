import { IconButton } from "../../ui/Button";
import { describeVerdict } from "./describe";
import { downloadProof } from "./download";
import { getVerdict, type HandRecord } from "./hand-record";
import { Shield } from "./Shield";
import type { FairnessSession } from "./session";
import { t } from "./strings";

/** The explanation of the verifiable deal, and each hand's result. Failed hands are listed before the explanation. */
export function Sheet({ session }: { session: FairnessSession }) {
  const results = session.results.value;
  const verifiedCount = results.filter((record) => getVerdict(record).status === "verified").length;
  return (
    <div class="fairness-sheet stack">
      <ResultList records={results.filter(({ failure }) => failure)} />
      <p>{t("method")}</p>
      <div>
        <h3 class="eyebrow">{t("provedTitle")}</h3>
        <p>{t("proved")}</p>
      </div>
      <div>
        <h3 class="eyebrow">{t("notProvedTitle")}</h3>
        <p>{t.rich("notProved", { code: (children) => <code>{children}</code> })}</p>
      </div>
      <div>
        <h3 class="eyebrow">
          {results.length > 0
            ? t("summary", { verifiedCount, handCount: results.length })
            : t("status.pending")}
        </h3>
        <ResultList records={results.filter(({ failure }) => !failure)} />
      </div>
    </div>
  );
}

function ResultList({ records }: { records: HandRecord[] }) {
  if (records.length === 0) return null;
  return (
    <ul class="fairness-results">
      {records.map((record) => {
        const { status } = getVerdict(record);
        const handNumber = String(record.handNumber);
        return (
          <li key={record.handId}>
            <Shield status={status} />
            <p>
              <strong>
                {t("hand", { handNumber })} · {t(`status.${status}`)}
              </strong>
              <span class="muted">{describeVerdict(record)}</span>
            </p>
            <IconButton
              icon="download"
              label={t("download", { handNumber })}
              onClick={() => downloadProof(record)}
            />
          </li>
        );
      })}
    </ul>
  );
}

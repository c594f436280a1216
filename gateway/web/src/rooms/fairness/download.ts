import { formatError } from "../../ui/errors";
import { showToast } from "../../ui/messages";
import { saveFile } from "../../ui/save-file";
import { buildDownload, type HandRecord } from "./hand-record";
import { fetchProof } from "./proof-checker";

/** Saves the input of `felt verify`. The record of a failed hand is saved even if the server returns no proof. */
export async function downloadProof(record: HandRecord): Promise<void> {
  let proof = record.failure?.proof;
  try {
    proof ??= await fetchProof(record.handId);
  } catch (error) {
    if (!record.failure) return showToast(formatError(error));
  }
  saveFile(`${record.handId}.proof.json`, JSON.stringify(buildDownload(record, proof), null, 2));
}

/** The delay before the object URL is revoked. The browser must start the download within it. */
const OBJECT_URL_LIFETIME_MS = 60_000;

/** Starts the download of `contents` as `fileName`. */
export function saveFile(fileName: string, contents: BlobPart): void {
  // With a text type, some browsers append ".txt" to the name.
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), OBJECT_URL_LIFETIME_MS);
}

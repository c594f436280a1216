import type { ComponentChildren } from "preact";
import { encode } from "uqr";
import { renderCode } from "../../i18n/tags";
import { Button } from "../../ui/Button";
import { CopyButton } from "../../ui/CopyButton";
import { t } from "./invite.strings";

const LOOPBACK_HOST = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** Displays `url` as a QR code and as text, with buttons to copy and share it. `children` is the caption. */
export function SharedLink({ url, children }: { url: URL; children: ComponentChildren }) {
  return (
    <div class="invite">
      <QrCode text={url.href} />
      <div class="stack">
        <p class="muted">{children}</p>
        <p class="invite-link">{url.href}</p>
        <div class="dialog-choices">
          <CopyButton primary text={url.href} label={t("copyLink")} />
          {"share" in navigator && (
            // The promise rejects when the user cancels the share sheet, which is not an error.
            <Button onClick={() => navigator.share({ url: url.href }).catch(() => {})}>{t("share")}</Button>
          )}
        </div>
        {LOOPBACK_HOST.test(url.hostname) && (
          <p class="muted small">{t.rich("loopback", { code: renderCode })}</p>
        )}
      </div>
    </div>
  );
}

export function QrCode({ text }: { text: string }) {
  const { data, size } = encode(text, { ecc: "M", border: 4 });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t("qrCode")}>
      <path d={squares.join("")} shape-rendering="crispEdges" />
    </svg>
  );
}

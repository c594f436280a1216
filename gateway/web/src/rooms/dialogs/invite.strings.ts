import { defineMessages } from "../../i18n/define";

export const t = defineMessages(import.meta.url, {
  "kind.play": "To play",
  "kind.watch": "To watch",
  "kind.tv": "For a TV",
  scanToJoin: "Scan, or join with the code <b>{roomCode}</b>",
  "caption.watch": "Spectators need no nickname, and see only the cards that the whole table sees.",
  "caption.tv": "Open this on the television, or in a private window if you play in this browser.",
  copyLink: "Copy link",
  share: "Share",
  qrCode: "QR code of the link",
  loopback:
    "This address works only on this computer. Start the server with <code>felt --lan</code> to let phones in.",
});

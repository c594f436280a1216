export default {
  "kind.play": "入座",
  "kind.watch": "观战",
  "kind.tv": "电视",
  scanToJoin: "扫码，或输入房间码加入 <b>{roomCode}</b>",
  "caption.watch": "观众无需昵称，只能看到全桌公开的牌。",
  "caption.tv": "请在电视上打开。如果你正用这个浏览器打牌，请使用无痕窗口。",
  copyLink: "复制链接",
  share: "分享",
  qrCode: "链接的二维码",
  loopback: "此地址只能在本机使用。用 <code>felt --lan</code> 启动服务器，手机才能加入。",
};

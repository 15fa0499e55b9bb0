// The words of the tokens' page.
import { addWords } from "../shell/language.ts";

const en = {
  title: "Tokens",
  about: "Give each person, screen and device its own token, so that you can revoke it alone.",
  none: "There are no tokens yet, other than the admin's.",
  make: "Make a token",
  name: "Name",
  nameHint: "Who or what it is for",
  role: "Role",
  may: {
    viewer: "Reads every figure. Sees no camera pictures, and changes nothing.",
    camera: "Pushes one camera's frames.",
    relay: "Pushes the frames of a branch's or a bus's cameras.",
  },
  cameras: "Cameras",
  camerasHint: "Only cameras whose source is “push” are listed.",
  needsCamera: "Choose a camera.",
  made: "Copy it now: it is shown only this once.",
  link: "Sign-in link",
  pushTo: "Address to post to",
  pushHow:
    "The camera posts each JPEG to this address, with the header `Authorization: Bearer TOKEN`.",
  relayTo: "This service's address",
  relayHow: "Give them to `crowdgauge relay`, as `--token` and `--api-url`.",
  revoke: "Revoke",
  revokeOne: "Revoke {{name}}",
  revokeText: "Whoever uses this token loses access at once. This cannot be undone.",
};

addWords("tokens", en, {
  title: "令牌",
  about: "为每个人、每块屏幕和每台设备单独创建令牌，以便单独撤销。",
  none: "除管理员令牌外，还没有其他令牌。",
  make: "创建令牌",
  name: "名称",
  nameHint: "使用者或用途",
  role: "角色",
  may: {
    viewer: "可查看所有数据，但不能查看摄像头画面，也不能做任何更改。",
    camera: "可推送一个摄像头的画面。",
    relay: "可推送一个网点或一辆车上各摄像头的画面。",
  },
  cameras: "摄像头",
  camerasHint: "仅列出来源为“push”的摄像头。",
  needsCamera: "请选择摄像头。",
  made: "请立即复制：令牌只显示这一次。",
  link: "登录链接",
  pushTo: "推送地址",
  pushHow:
    "摄像头须将每张 JPEG 以 POST 方式发送到此地址，并带上请求头 `Authorization: Bearer 令牌`。",
  relayTo: "本服务的地址",
  relayHow: "请将它们分别作为 `--token` 和 `--api-url` 传给 `crowdgauge relay`。",
  revoke: "撤销",
  revokeOne: "撤销 {{name}}",
  revokeText: "使用此令牌的人员或设备将立即失去访问权限，且无法恢复。",
});

declare module "i18next" {
  interface ResourceNamespaceMap {
    tokens: typeof en;
  }
}

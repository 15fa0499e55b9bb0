// The words of the frame, and those that every page shares.
import { addWords } from "./language.ts";

const en = {
  section: { watch: "Watch", setup: "Set up", improve: "Trust and improve" },
  status: { live: "Live", partial: "Partial", no_data: "No data" },
  kind: { hall: "Hall", bus: "Bus" },
  state: { state0: "Seats free", state1: "Few seats", state2: "Standing room", state3: "Full" },
  role: { anonymous: "Guest", viewer: "Viewer", camera: "Camera", relay: "Relay", admin: "Admin" },
  people_one: "person",
  people_other: "people",
  atLeast: "at least",
  inView: "{{count}} in view",
  save: "Save",
  cancel: "Cancel",
  close: "Close",
  edit: "Edit",
  delete: "Delete",
  loading: "Loading",
  menu: "Menu",
  pages: "Pages",
  skip: "Skip to the content",
  api: "API reference",
  token: "Token",
  showToken: "Show the token",
  signIn: "Sign in",
  signOut: "Sign out",
  needs: {
    viewer: "Sign in to see the locations.",
    admin: "Sign in with the admin token to open this page.",
  },
  tokenHint:
    "The admin token is in the sign-in link that Crowdgauge prints when it starts. An admin can make viewer tokens.",
  unknownToken: "This token is not known, or was revoked. Ask the admin for one.",
  unreachable: "The server cannot be reached.",
  lost: "The server cannot be reached, so there are no figures. Trying again.",
  failed: "That did not work",
  notFound: "There is no such page",
  crashed: "This page has stopped working",
  reload: "Reload",
  home: "Go to the overview",
};

addWords("shell", en, {
  section: { watch: "监测", setup: "设置", improve: "核验与改进" },
  status: { live: "实时", partial: "部分数据", no_data: "无数据" },
  kind: { hall: "大厅", bus: "公交车" },
  state: { state0: "有空座", state1: "空座少", state2: "仅可站立", state3: "满载" },
  role: { anonymous: "访客", viewer: "查看者", camera: "摄像头", relay: "中继", admin: "管理员" },
  people_other: "人",
  atLeast: "至少",
  inView: "画面内 {{count}} 人",
  save: "保存",
  cancel: "取消",
  close: "关闭",
  edit: "编辑",
  delete: "删除",
  loading: "加载中",
  menu: "菜单",
  pages: "页面",
  skip: "跳到正文",
  api: "API 文档",
  token: "令牌",
  showToken: "显示令牌",
  signIn: "登录",
  signOut: "退出登录",
  needs: { viewer: "请登录后查看各场所。", admin: "此页面需要使用管理员令牌登录。" },
  tokenHint: "管理员令牌在 Crowdgauge 启动时输出的登录链接中。管理员可以创建查看者令牌。",
  unknownToken: "令牌无效或已被撤销，请向管理员索取。",
  unreachable: "无法连接服务器。",
  lost: "无法连接服务器，暂无数据。正在重试。",
  failed: "操作未成功",
  notFound: "页面不存在",
  crashed: "此页面出现故障",
  reload: "重新加载",
  home: "返回总览",
});

declare module "i18next" {
  interface ResourceNamespaceMap {
    shell: typeof en;
  }
}

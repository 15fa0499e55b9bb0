// The words of the overview and of a location's page.
import { addWords } from "../shell/language.ts";

const en = {
  overview: "Overview",
  fullestFirst: "Every location as it is now, fullest first.",
  wall: "Wall screen",
  leaveWall: "Leave the wall screen",
  noLocations: "There are no cameras yet",
  howToAdd: "Add a hall or a bus with its first camera. You need the camera's address and login.",
  whoAdds: "The admin adds them.",
  noMatch: "No location matches.",
  filter: {
    search: "Search by name, address or vehicle",
    all: "All",
    kind: "Kind",
    group: "Group",
    route: "Route",
    status: "Status",
    any: { kind: "All kinds", group: "All groups", route: "All routes" },
  },
  closed: "Closed",
  outOfService: "Out of service",
  alert: "Alert",
  route: "Route {{route}}",
  occupancy: "{{percent}}% full",
  occupancyAtLeast: "≥ {{percent}}% full",
  age: "{{seconds}} s ago",
  now: "Now",
  seen: "Seen {{seconds}} s ago",
  lowerBound: "A camera is out, so it may be fuller than this.",
  capacity: "Capacity",
  density: "People per m²",
  zone: "Zone: {{zone}}",
  cameras: "Cameras",
  working: "Working",
  workingAt: "Working, at {{fps}} fps",
  history: "History",
  duty: {
    title: "Duty",
    about:
      "A bus that is out of service has no figures. A route in the operator's own feed overrides this one.",
    inService: "In service",
    route: "Route",
    routeHint: "Empty for the site's own",
    saved: "The route is saved.",
  },
};

addWords("watch", en, {
  overview: "总览",
  fullestFirst: "各场所的当前情况，最拥挤的排在最前。",
  wall: "大屏模式",
  leaveWall: "退出大屏模式",
  noLocations: "还没有摄像头",
  howToAdd: "请添加一个大厅或一辆公交车及其第一个摄像头。需要摄像头的地址和登录信息。",
  whoAdds: "摄像头由管理员添加。",
  noMatch: "没有符合条件的场所。",
  filter: {
    search: "按名称、地址或车辆搜索",
    all: "全部",
    kind: "类型",
    group: "分组",
    route: "线路",
    status: "状态",
    any: { kind: "全部类型", group: "全部分组", route: "全部线路" },
  },
  closed: "未营业",
  outOfService: "停运",
  alert: "告警",
  route: "线路 {{route}}",
  occupancy: "占用 {{percent}}%",
  occupancyAtLeast: "占用 ≥ {{percent}}%",
  age: "{{seconds}} 秒前",
  now: "当前",
  seen: "{{seconds}} 秒前的画面",
  lowerBound: "有摄像头无数据，实际可能更拥挤。",
  capacity: "容量",
  density: "每平方米人数",
  zone: "分区：{{zone}}",
  cameras: "摄像头",
  working: "运行正常",
  workingAt: "运行正常，每秒分析 {{fps}} 帧",
  history: "历史",
  duty: {
    title: "运营安排",
    about: "停运车辆不显示数据。运营方自有数据源中的线路优先于此处的设置。",
    inService: "运营中",
    route: "线路",
    routeHint: "留空则使用场所设置",
    saved: "线路已保存。",
  },
});

declare module "i18next" {
  interface ResourceNamespaceMap {
    watch: typeof en;
  }
}

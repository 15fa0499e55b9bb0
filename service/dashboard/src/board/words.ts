// The words of the public board.
import { addWords } from "../shell/language.ts";

const en = {
  link: "Public board",
  title: "How busy is it now?",
  about: "Live figures, renewed every few seconds.",
  emptiest: "Emptiest now",
  noneToRecommend: "No hall can be recommended just now.",
  nonePublic: "No location is public yet.",
  halls: "Halls",
  buses: "Buses",
  search: "Search by name, address or route",
  more: "Show more",
  today: "Today: {{hours}}",
  allDay: "open all day",
  shut: "closed",
  week: "Hours for the week",
  closingSoon: "Closing soon",
  quiet: "Usually quiet today: {{hours}}",
  mayBeFuller: "It may be fuller than this.",
  staff: "For staff",
};

addWords("board", en, {
  link: "公众看板",
  title: "现在人多吗？",
  about: "实时数据，每几秒更新一次。",
  emptiest: "当前最空闲",
  noneToRecommend: "目前没有可推荐的大厅。",
  nonePublic: "还没有公开的场所。",
  halls: "大厅",
  buses: "公交车",
  search: "按名称、地址或线路搜索",
  more: "显示更多",
  today: "今日：{{hours}}",
  allDay: "全天开放",
  shut: "休息",
  week: "每周营业时间",
  closingSoon: "即将关门",
  quiet: "今日通常人少：{{hours}}",
  mayBeFuller: "实际可能更拥挤。",
  staff: "工作人员入口",
});

declare module "i18next" {
  interface ResourceNamespaceMap {
    board: typeof en;
  }
}

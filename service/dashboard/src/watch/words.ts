// The words of the pages that watch.
import { addWords } from "../shell/language.ts";

const en = {
  overview: "Overview",
  noLocations: "There are no cameras yet.",
  closed: "Closed",
  outOfService: "Out of service",
  occupancy: "{{percent}}% of capacity",
  density: "{{value}} per m²",
  age: "Seen {{seconds}} s ago",
};

addWords("watch", en, {
  overview: "总览",
  noLocations: "还没有摄像头。",
  closed: "已关闭",
  outOfService: "停运",
  occupancy: "容量的 {{percent}}%",
  density: "每平方米 {{value}} 人",
  age: "{{seconds}} 秒前",
});

declare module "i18next" {
  interface ResourceNamespaceMap {
    watch: typeof en;
  }
}

// The words of the page that counts a photo.
import { addWords } from "../shell/language.ts";

const en = {
  title: "Count a photo",
  about: "Try the model on a picture of your own hall or bus.",
  drop: "Drop a photo here, or click to choose one",
  limits: "JPEG, PNG, WebP or HEIC, up to 25 MB. It is not stored.",
  oneOnly: "Drop one photo at a time.",
  heatmap: "The photo, with a heat map of the heads found",
  kind: "What the photo shows",
};

addWords("photo", en, {
  title: "照片计数",
  about: "用您自己的大厅或车厢照片试一试模型。",
  drop: "将照片拖到此处，或点击选择",
  limits: "支持 JPEG、PNG、WebP 和 HEIC，最大 25 MB。照片不会被保存。",
  oneOnly: "每次只能上传一张照片。",
  heatmap: "照片及识别到的人头热力图",
  kind: "照片中的场景",
});

declare module "i18next" {
  interface ResourceNamespaceMap {
    photo: typeof en;
  }
}

// The words of the models' page.
import { addWords } from "../shell/language.ts";

const en = {
  title: "Models",
  about: "Upload a model, then choose it under a camera's “More settings”.",
  drop: "Drop a model here, or click to choose one",
  limits: "An .onnx file from “crowdgauge adapt” or “export”, up to 512 MB. It is tried first.",
  oneOnly: "Drop one model at a time.",
  uploaded: "Model {{name}} was uploaded.",
  none: "There are no models yet, other than the default one.",
  name: "Name",
  size: "Size",
  cameras: "Cameras that use it",
  fromFile: "Site file",
  replace: "Replace",
  replaceOne: "Replace {{name}}?",
  replaceText:
    "The model of that name is lost, and its cameras change to this one. To keep both, rename the file.",
  deleteOne: "Delete {{name}}",
  deleteText: "It cannot be brought back, unless you have its file.",
};

addWords("models", en, {
  title: "模型",
  about: "上传模型后，在摄像头的“更多设置”中选用。",
  drop: "将模型拖到此处，或点击选择",
  limits: "由“crowdgauge adapt”或“export”生成的 .onnx 文件，最大 512 MB。上传后会先试运行。",
  oneOnly: "每次只能上传一个模型。",
  uploaded: "模型 {{name}} 已上传。",
  none: "除默认模型外，还没有其他模型。",
  name: "名称",
  size: "大小",
  cameras: "使用它的摄像头",
  fromFile: "站点文件",
  replace: "替换",
  replaceOne: "替换 {{name}}？",
  replaceText: "同名模型将被覆盖，使用它的摄像头会改用此模型。如需同时保留，请重命名文件。",
  deleteOne: "删除 {{name}}",
  deleteText: "删除后无法恢复，除非您保留了它的文件。",
});

declare module "i18next" {
  interface ResourceNamespaceMap {
    models: typeof en;
  }
}

// One camera: its measured error, and the steps that teach it.
import { Alert, Stack } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Page } from "../shell/Page.tsx";
import { Trouble } from "../shell/Trouble.tsx";
import { Back } from "./Back.tsx";
import { Checks } from "./Checks.tsx";
import { titleOf, useCamera } from "./camera.ts";
import { Frames } from "./Frames.tsx";
import { Jobs } from "./Jobs.tsx";
import { Keep } from "./Keep.tsx";

export default function CameraPage() {
  const { t } = useTranslation(["teach", "shell"]);
  const { name, camera, error } = useCamera(3000);
  const model = camera && t("uses", { model: camera.model ?? t("defaultModel") });
  return (
    <Stack gap="xs" maw={1000}>
      <Back to="/teach">{t("all")}</Back>
      <Page title={camera ? titleOf(camera) : name} about={!camera?.removed && model}>
        <Trouble error={error} />
        {camera?.removed && (
          <>
            <Alert color="gray" role="status">
              {t("removed")}
            </Alert>
            <Frames camera={camera} />
          </>
        )}
        {camera && !camera.removed && (
          <>
            <Checks camera={camera} />
            <Keep camera={camera} />
            <Frames camera={camera} />
            <Jobs key={name} camera={camera} />
          </>
        )}
      </Page>
    </Stack>
  );
}

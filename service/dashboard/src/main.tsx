// Starts the page.
import "@mantine/core/styles.css";
import "@mantine/dropzone/styles.css";
import "@mantine/notifications/styles.css";
import "./shell/shell.css";
import "./shell/words.ts";
import { MantineProvider } from "@mantine/core";
import { ModalsProvider } from "@mantine/modals";
import { Notifications } from "@mantine/notifications";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { useTranslation } from "react-i18next";
import { RouterProvider } from "react-router/dom";
import { queries } from "./shell/api.ts";
import { router } from "./shell/router.tsx";
import { cssVariables, themeWith } from "./shell/theme.ts";

function Dashboard() {
  const { t } = useTranslation();
  return (
    <MantineProvider
      defaultColorScheme="auto"
      theme={themeWith(t("close"))}
      cssVariablesResolver={cssVariables}
    >
      <QueryClientProvider client={queries}>
        <ModalsProvider>
          <Notifications />
          <RouterProvider router={router} />
        </ModalsProvider>
      </QueryClientProvider>
    </MantineProvider>
  );
}

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <Dashboard />
  </StrictMode>,
);

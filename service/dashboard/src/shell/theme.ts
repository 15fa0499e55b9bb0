// The look. Mantine's own greys and tints are too faint for WCAG AA, so they are darkened here.
import { type CSSVariablesResolver, createTheme, DEFAULT_THEME } from "@mantine/core";

const CHINESE_FONTS = '"PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC"';

export function themeWith(closeLabel: string) {
  const closeButtonProps = { "aria-label": closeLabel };
  return createTheme({
    primaryShade: 9,
    defaultRadius: "md",
    fontFamily: `system-ui, "Segoe UI", Roboto, Arial, ${CHINESE_FONTS}, sans-serif`,
    respectReducedMotion: true,
    components: {
      // A dialog's header is a <header>, which would be a second banner.
      ModalHeader: { defaultProps: { role: "none" } },
      DrawerHeader: { defaultProps: { role: "none" } },
      Modal: { defaultProps: { closeButtonProps, centered: true } },
      Drawer: { defaultProps: { closeButtonProps } },
      Notification: {
        defaultProps: { closeButtonProps, withBorder: true },
        styles: { description: { color: "var(--mantine-color-text)" } },
      },
      Badge: { defaultProps: { tt: "none", radius: "sm" } },
    },
  });
}

const TINTS = Object.keys(DEFAULT_THEME.colors).filter((name) => name !== "dark");

export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    "--mantine-color-dimmed": "#59626b",
    "--mantine-color-placeholder": "#687078",
    "--mantine-color-error": "#b02525",
    "--page": "#f6f7f9",
    ...Object.fromEntries(
      TINTS.flatMap((name) => {
        const dark = `color-mix(in srgb, var(--mantine-color-${name}-9) 68%, black)`;
        return ["light-color", "text"].map((use) => [`--mantine-color-${name}-${use}`, dark]);
      }),
    ),
  },
  dark: {
    "--mantine-color-dimmed": "#a8adb3",
    "--mantine-color-placeholder": "#9a9fa5",
    "--mantine-color-error": "#ff8787",
    "--page": "#1b1b1b",
  },
});

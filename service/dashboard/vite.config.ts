import { readFileSync } from "node:fs";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";

// Vite gathers each package's licence, but not these, which must travel with the code too.
const NOTICES = [
  "echarts/NOTICE",
  "echarts/licenses/LICENSE-d3",
  "swagger-ui-dist/NOTICE",
  "swagger-ui-dist/swagger-ui-es-bundle.js.LICENSE.txt",
];
const notices: Plugin = {
  name: "notices",
  generateBundle() {
    const texts = NOTICES.map(
      (each) => `${each}\n\n${readFileSync(`node_modules/${each}`, "utf8")}`,
    );
    this.emitFile({ type: "asset", fileName: "notices.txt", source: texts.join("\n\n") });
  },
};

export default defineConfig({
  plugins: [react(), notices],
  // Relative addresses, so that the pages work under a proxy's sub-path.
  base: "./",
  build: {
    outDir: "../crowdgauge/api/static",
    emptyOutDir: true,
    license: { fileName: "licences.md" },
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { input: ["index.html", "docs.html"] },
  },
  server: { proxy: { "/v1": "http://127.0.0.1:8000" } },
});

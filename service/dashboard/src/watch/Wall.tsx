// The overview alone, as large as the screen.
import { Box } from "@mantine/core";
import Overview from "./Overview.tsx";

export default function Wall() {
  return (
    <Box component="main" className="wall" p="md">
      <Overview wall />
    </Box>
  );
}

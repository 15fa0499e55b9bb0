// The link to the page above this one.
import { Anchor } from "@mantine/core";
import { ArrowLeft } from "lucide-react";
import { Link } from "react-router";

export function Back({ to, children }: { to: string; children: string }) {
  return (
    <Anchor component={Link} to={to} size="sm" mr="auto" style={{ overflowWrap: "anywhere" }}>
      <ArrowLeft size={14} style={{ verticalAlign: -2, marginRight: 4 }} />
      {children}
    </Anchor>
  );
}

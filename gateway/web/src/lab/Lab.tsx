import { NotFound } from "../dash/components";
import { addErrorMessages } from "../ui/errors";
import { LAB_BACK_LINK } from "./api";
import { t } from "./errors.strings";
import { LabDashboard } from "./LabDashboard";
import { MatchPage } from "./MatchPage";
import { TablePage } from "./TablePage";
import "./lab.css";

addErrorMessages(t);

/** Selects the page from `location.pathname`. */
export function Lab() {
  const [, section, id] = location.pathname.split("/").filter(Boolean);
  if (!section) return <LabDashboard />;
  if (section === "tables" && id) return <TablePage id={id} />;
  if (section === "matches" && id) return <MatchPage id={id} />;
  return <NotFound back={LAB_BACK_LINK} />;
}

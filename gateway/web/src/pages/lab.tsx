import { Lab } from "../lab/Lab";
import { t } from "../lab/strings";
import { mountPage } from "../shell/mount";
import { Shell } from "../shell/Shell";

mountPage(
  `${t("title")} · Felt`,
  <Shell>
    <Lab />
  </Shell>,
);

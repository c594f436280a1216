import { Operator } from "../operator/Operator";
import { t } from "../operator/strings";
import { mountPage } from "../shell/mount";
import { Shell } from "../shell/Shell";

mountPage(
  `${t("title")} · Felt`,
  <Shell>
    <Operator />
  </Shell>,
);

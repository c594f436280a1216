import { Arena } from "../arena/Arena";
import { t } from "../arena/strings";
import { mountPage } from "../shell/mount";
import { Shell } from "../shell/Shell";

mountPage(
  `${t("title")} · Felt`,
  <Shell>
    <Arena />
  </Shell>,
);

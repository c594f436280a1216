import { unlockSoundOnTouch } from "../rooms/alerts";
import { startClient } from "../rooms/client";
import { startVerification } from "../rooms/fairness/loader";
import { PlayPage } from "../rooms/screens/PlayPage";
import { t } from "../rooms/strings";
import { mountPage } from "../shell/mount";

unlockSoundOnTouch();
startVerification();
startClient();
mountPage(t("pageTitle"), <PlayPage />);

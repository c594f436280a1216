export default {
  title: "最近的锦标赛",
};

export default {
  nickname: "你的昵称",
};

export default {
  nickname: "Ваш ник",
};

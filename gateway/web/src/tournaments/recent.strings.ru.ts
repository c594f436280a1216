export default {
  title: "Недавние турниры",
};

export default {
  "ranks.single":
    "двойка тройка четвёрка пятёрка шестёрка семёрка восьмёрка девятка десятка валет дама король туз",
  "ranks.top":
    "двойки тройки четвёрки пятёрки шестёрки семёрки восьмёрки девятки десятки валета дамы короля туза",
  "ranks.group":
    "двоек троек четвёрок пятёрок шестёрок семёрок восьмёрок девяток десяток валетов дам королей тузов",
  "ranks.plural":
    "двойки тройки четвёрки пятёрки шестёрки семёрки восьмёрки девятки десятки валеты дамы короли тузы",
  "name.highCard": "Старшая карта: {single}",
  "name.pair": "Пара {group}",
  "name.twoPair": "Две пары: {first} и {second}",
  "name.threeOfAKind": "Тройка {group}",
  "name.straight": "Стрит до {top}",
  "name.flush": "Флеш до {top}",
  "name.fullHouse": "Фулл-хаус: {first} и {second}",
  "name.fourOfAKind": "Каре {group}",
  "name.straightFlush": "Стрит-флеш до {top}",
  "name.royalFlush": "Роял-флеш",
  "category.highCard": "Ст. карта",
  "category.pair": "Пара",
  "category.twoPair": "Две пары",
  "category.threeOfAKind": "Тройка",
  "category.straight": "Стрит",
  "category.flush": "Флеш",
  "category.fullHouse": "Фулл-хаус",
  "category.fourOfAKind": "Каре",
  "category.straightFlush": "Стрит-флеш",
  "category.royalFlush": "Роял-флеш",
};

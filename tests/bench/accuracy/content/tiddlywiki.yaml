# Tiddlers added to the empty edition.
- {title: "$:/SiteTitle", text: Kitchen Notebook}
- {title: "$:/SiteSubtitle", text: recipes and chores}
- {title: "$:/DefaultTiddlers", text: "Welcome [[Shopping list]]"}
- title: Welcome
  modified: "20240301120000000"
  text: Start with [[Leek soup]] or [[Soda bread]], or see the [[Pantry]].
- title: Shopping list
  modified: "20240302120000000"
  tags: Chore
  text: |
    <$checkbox field="milk" checked="yes" unchecked="no"> Milk</$checkbox>

    <$checkbox field="oat-milk" checked="yes" unchecked="no"> Oat milk</$checkbox>

    <$checkbox field="eggs" checked="yes" unchecked="no"> Eggs</$checkbox>
  eggs: "yes"
- title: Leek soup
  modified: "20240303120000000"
  tags: Recipe Winter
  text: Soften three leeks in butter, add stock and simmer for 25 minutes.
- title: Soda bread
  modified: "20240304120000000"
  tags: Recipe
  text: Mix flour, soda and buttermilk. Bake for 40 minutes.
- title: Plum jam
  modified: "20240305120000000"
  tags: Recipe Autumn
  text: Boil equal weights of plums and sugar until set.
- title: Pantry
  modified: "20240306120000000"
  text: |
    |Item |Jars |Shelf |h
    |Lentils |5 |Top |
    |Rice |15 |Middle |
    |Honey |2 |Bottom |

"""Where reading stops. Each limit is set well above real collections; docs/importing.md lists them."""

MB = 1 << 20

#: A file as given. RecipeNLG, the largest public collection, takes 2.3 GB.
FILE_BYTES = 4096 * MB
#: Everything that one archive or gzipped file unpacks to, archives inside it included.
UNPACKED_BYTES = 8192 * MB
#: Recipes compress about 5 to 1 and database dumps 30 to 1. Only a bomb comes near this.
UNPACK_RATIO = 200
#: Below this size the ratio is not looked at.
UNPACK_ALLOWANCE = 64 * MB
MEMBERS = 200_000
#: Archives within archives. A zipped Paprika or Tandoor export needs 3.
NESTING = 4
#: A file that has to be held in memory whole: JSON, a workbook, a page of many recipes.
DOCUMENT_BYTES = 256 * MB
#: One line of a line-based file, one web page, one recipe in a text file.
RECORD_BYTES = 16 * MB
PICTURE_BYTES = 25 * MB
#: Ingredient lines, or steps, of one recipe.
RECIPE_LINES = 1000
#: All the text of one recipe.
RECIPE_CHARACTERS = 200_000
#: Bad records before the first good one. Past this, the file is not a recipe file.
BAD_START = 10_000

"""What plain mode says of the room."""

from tama.art.scene import Room
from tama.content.atlas_loader import load_atlas
from tama.content.language import load_language, use_language
from tama.view import world_words as words

ROOM = Room(("apple", "eggshell"), weather="rain", festival="pie_week")


def test_the_room_in_english(home):
    atlas = load_atlas(home)
    assert words.room_in_words(atlas, ROOM, "spring") == (
        "Outside it is spring, and raining. It is Pie Week. The pie is round, and it never ends."
        " In the room: Red apple, Glued eggshell."
    )
    assert words.doing(atlas, "Bo", "teapot") == "Bo is having tea."
    assert words.doing(atlas, "Bo", "yarn") == "Bo is playing with its Ball of yarn."
    assert words.hint(atlas, "yarn") == "A present from Miso."
    assert words.visiting(atlas, "ghost") == "Null is visiting, and says boo, then apologises."


def test_the_room_in_chinese(home):
    use_language(home, "zh")
    atlas = load_atlas(home, load_language(home, "zh-CN").code)
    assert words.room_in_words(atlas, ROOM, "spring") == (
        "窗外是春天，在下雨。正值圆周派。派是圆的，而且永远吃不完。屋里有：红苹果、粘好的蛋壳。"
    )
    assert words.doing(atlas, "团子", "eggshell") == "团子在欣赏粘好的蛋壳。"
    assert words.hint(atlas, "apple") == "出游带回：苹果园。"
    assert atlas.postcard_title("moon", "winter") == "冬天的月球"

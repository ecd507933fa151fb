"""The sport that a name means, in the words and languages of watches and their services."""

import re
import unicodedata
from functools import lru_cache

from tama.fitness.workout import Sport

# Matched in order against lower case without accents. The first row catches names that contain
# another sport's word, such as Skilanglauf, ski de randonnée and motorcycling.
_WORDS: tuple[tuple[Sport, str], ...] = (
    (
        "other",
        r"\bski|\bsci\b|esqui|langlauf|eislauf|schuh|skat|motor|moto\b|horse|swim ?run|multi"
        r"|triat|duat|paddl|orientation course|golf|sliding|bergstei",
    ),
    (
        "swim",
        r"swim|schwimm|zwem|\bsim(n|bass)|svøm|nata[ct]|\bnage|nuoto|pływ|plav|uint|uszas"
        r"|yuzme|плаван|游泳|スイム|水泳|수영",
    ),
    (
        "row",
        r"\brow(s|ing|erg)?\b|(^|indoor |water |air )rower$|ruder|roei|\brodd|\broning|\broing"
        r"|\bremo\b|aviron|rameur|canottaggio|vogatore|wiosł|wiosl|veslov|soutu|греб|划船"
        r"|ローイング|조정",
    ),
    (
        "cycle",
        r"cycl|bik(e|ing)|\bride\b|kolo\b|kole\b|\bspin|\bbmx|\bmtb|\bvtt|\bbtt|\brad\b|radf|radel|rennrad"
        r"|fahrrad|fiets|wielren|cyk|sykl|sykk|cicl|bici|pedal|\bvelo|kolar|rower|pyor|kerekpar"
        r"|bisiklet|вело|骑|騎|自行车|自行車|單車|サイク|バイク|ライド|사이클|자전거|라이딩",
    ),
    (
        "hike",
        r"\bhik|ruck|wander|vandr|randonn|sender|excursi|escursi|trilha$|trek|fottur|wedrow"
        r"|vaell|turist|поход|хайк|徒步|健行|登山|ハイキング|하이킹|등산",
    ),
    (
        "walk",
        r"walk|gehen|spazier|wandel|\bgang\b|\bgatur|promenad|\bmarche|camin|cammin|passeggiata"
        r"|\bchod|spacer|chuze|kavel|yuruy|gyalog|ходьб|步行|健走|ウォー|걷기",
    ),
    (
        "run",
        r"\brun|jog|treadmill|lauf|hardlo|loopband|\bl[oø][pb]|tredem|\bcourse|tapis|\btrail\b"
        r"|corr(ida|er|sa)|\bcorsa|carrera|esteira|\bcinta|bieg|\bbeh|juoks|futas|kosu|бег|跑"
        r"|ラン|トレッドミル|러닝|달리기",
    ),
    ("yoga", r"yoga|ioga|joga|jooga|иога|瑜伽|瑜珈|ヨガ|요가"),
    (
        "strength",
        r"strength|weight|lifting|\bgym\b|kraft|gewicht|kracht|styrke|forca|fuerza|forza|pesas"
        r"|\bpesi|\bpeso|muscula|poids|siłow|posilov|voima|erosit|силов|力量|肌力|筋|근력",
    ),
)
_PASTIMES = (
    r"\b(sauna|steam|medita|massage|breath|cold (shower|plunge)|hot tub|compression|bath"
    r"|(?<!physical )therapy|sleep|nap\b|still\b|vehicle|driving(?! range)|commut|motorcycling"
    r"|flying|(?<!fitness )gaming|e ?sports?\b|watching|cooking|cleaning|parenting|speaking|musical"
    r"|stress work|coaching|operations medical|reading|knitting|acupuncture|chiropract|nursing"
    r"|(breast)?feeding|pumping|cuddling)|(cryo|massage|thermo)therapy"
)


def plain_words(text: str) -> str:
    """Lower case, without accents or punctuation, so that spellings of one name compare equal."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", letters))
    return " ".join(re.findall(r"[^\W_]+", bare))


def _spaced(name: str) -> str:
    return plain_words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))


@lru_cache(maxsize=512)
def _match(name: str) -> Sport | None:
    spaced = _spaced(name)
    return next((sport for sport, words in _WORDS if re.search(words, spaced)), None)


def sport_named(name: object, otherwise: Sport = "other") -> Sport:
    return (_match(name[:80]) if isinstance(name, str) else None) or otherwise


def training_named(name: object, otherwise: Sport = "other") -> Sport | None:
    """None for rest and daily life, which watches, straps and phones also log."""
    return (
        None if isinstance(name, str) and _is_pastime(name[:80]) else sport_named(name, otherwise)
    )


@lru_cache(maxsize=512)
def _is_pastime(name: str) -> bool:
    """A commute by bike names its sport."""
    return _match(name) in (None, "other") and re.search(_PASTIMES, _spaced(name)) is not None

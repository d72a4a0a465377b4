RUSSIAN = "Летний дождь шёл весь вечер, и дети сидели дома у окна."
JAPANESE = "髙橋さんは明日の予定を①から順に表示します。"
FRENCH = "Le garçon a déjà fermé la fenêtre du château – près de la forêt."
THAI = "พรุ่งนี้รถไฟจะออกจากสถานีตอนเช้า…"
KOREAN = "내일 아침에 똠방각하 기차가 중앙역에서 출발합니다."
CHINESE = "明天早上火车从中央车站出发，请准时到达。"
BINARY = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0\0\0\1\0\x08\x06\0\0\0\x5c\x72\xa8\x66" + bytes(range(256))

# Each text with the Python codec that writes it.
ENCODED = [
    (RUSSIAN, "cp1251"),
    (RUSSIAN, "koi8-r"),
    (RUSSIAN, "cp866"),
    (JAPANESE, "cp932"),
    (FRENCH, "cp1252"),
    (FRENCH, "mac-roman"),
    (THAI, "cp874"),
    (KOREAN, "cp949"),
    (CHINESE, "gbk"),
    (CHINESE, "hz"),
    *((FRENCH, codec) for codec in ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"]),
]

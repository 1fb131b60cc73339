import re

from claims.detection.wordlists.base import WordLists, anywhere, opening

_PRAISE = "tuyệt vời|ngon|đẹp|dở|tệ|nhàm chán|xấu xí|đáng xấu hổ|ngu ngốc|kinh khủng|đáng yêu"

VIETNAMESE = WordLists(
    question=anywhere(
        r"""ai|gì|nào|đâu|sao|bao (?:nhiêu|giờ|lâu)|mấy|có phải|liệu
        (?:không|chưa|à|ư|nhỉ|chứ|hả)(?=\s?\?)"""
    ),
    question_without_mark=opening("tại sao|vì sao|có phải|làm thế nào"),
    question_tag=re.compile(r", (?:đúng|phải) không\s?\?\W*$", re.IGNORECASE),
    command=opening("(?:các bạn |bạn |mọi người )?(?:hãy|đừng|vui lòng|làm ơn|xin hãy|xin mời)"),
    stance=opening("(?:tôi|mình|em) (?:nghĩ|tin|thấy|cho rằng|cảm thấy)|theo (?:ý )?tôi"),
    taste=anywhere(
        rf"""(?:thật|quá|thật là) (?:{_PRAISE})|(?:ngon|tuyệt vời) (?:nhất|hơn|quá)
        ^(?:tôi|mình) (?:rất )?(?:thích|yêu|ghét|hy vọng|mong)|^(?:chúng ta|mọi người) nên"""
    ),
    future=anywhere("sẽ"),
    speculation=anywhere(
        r"""(?:năm|tháng|tuần) (?:sau|tới)|ngày mai|trong tương lai|có lẽ|chắc chắn|sớm muộn
        sẽ (?:sớm|thắng|vô địch|sụp đổ)|tôi (?:nghĩ|tin|đoán)"""
    ),
    promise=opening("(?:tôi|chúng tôi|chúng ta) sẽ"),
    self_talk=opening("là một (?:ai|mô hình ngôn ngữ)|(?:tôi )?xin lỗi"),
    attribution=anywhere(
        "nói|cho biết|tuyên bố|khẳng định|thông báo|theo(?! (?:ý )?tôi)|dự báo|bình chọn|xếp hạng"
    ),
    scheduled=anywhere(
        "diễn ra|tổ chức|có hiệu lực|khai mạc|khởi công|dự kiến|kế hoạch|luật|quy định|dự án"
    ),
    past=anywhere("đã|từng|vừa|năm ngoái|hôm qua"),
    verb=anywhere("là|có|đã|đang|được|bị|nằm|đạt|tăng|giảm|gây|sinh"),
    evaluation=anywhere(rf"{_PRAISE}|tốt|hay nhất|nên|cần|phải|nghĩ|tin|thích|quan trọng|hy vọng"),
    personal=anywhere("tôi|mình|chúng ta|bạn"),
    speech=anywhere("nói|cho biết|tuyên bố|khẳng định|phát biểu|viết"),
    statistical=anywhere("phần trăm|t[ỷỉ] lệ|trung bình|đa số|gấp (?:đôi|ba)|một nửa"),
    scientific=anywhere(
        """nghiên cứu|khoa học|vắc[ -]xin|vaccine|vi[ -]?r[uú][st]|vi khuẩn|ung thư|tế bào|gen
        khí hậu|hành tinh|bức xạ|miễn dịch|triệu chứng|tự kỷ"""
    ),
    definitive=anywhere("luôn luôn|không bao giờ|chưa từng|đầu tiên|(?<!thống )nhất|là thủ đô"),
    temporal=anywhere("hiện nay|hiện tại|hôm nay|hôm qua|gần đây|kể từ|đến nay"),
    historical=anywhere("thế kỷ|triều đại|cổ đại|kháng chiến|thế chiến|cách mạng"),
    connective=opening("(?:tuy nhiên|ngoài ra|vì vậy|do đó|bên cạnh đó|tóm lại|thực tế|vâng),"),
    filler=anywhere("đã|thì"),
    preposition=anywhere("ở|tại|từ|đến|vào|trong|của|với|hồi|cuối|đầu|giữa|trước|sau"),
    he=opening(r"(?:ông|anh) (?:ấy|ta)|ông(?= (?-i:đã|là|sinh|từng|cho|nói|được|mất))"),
    she=opening(r"(?:bà|cô|chị) (?:ấy|ta)|bà(?= (?-i:đã|là|sinh|từng|cho|nói|được|mất))"),
    organisation=anywhere("(?:công ty|tập đoàn|doanh nghiệp|hãng|ngân hàng|tổ chức) này"),
    place=anywhere("(?:thành phố|quốc gia|nước|tỉnh) này"),
    date_formats={
        "year": ("", "năm {y}"),
        "month": ("", "tháng {m} năm {y}"),
        "day": ("", "ngày {d} tháng {m} năm {y}"),
    },
)

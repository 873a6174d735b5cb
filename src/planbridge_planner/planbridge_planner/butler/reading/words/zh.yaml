# The meanings of en.yaml, which explains the form. Here ... is up to six characters.

nameless: 未知, 陌生人, 不明, 不认识, 无, 访客, 客人, 某人, 未识别
gender.male: 男, 男性, 男士
gender.female: 女, 女性, 女士
state.on: 开, 打开, 开启, 开着, 已开, 运行
state.off: 关, 关闭, 关着, 关上, 已关, 拉上
language.en: 英语, 英文
language.zh: 中文, 汉语, 简体中文, 普通话
role.stranger: 陌生, 未知, 快递, 外卖
role.guest: 客, 朋友, 邻居, 同事
role.family: 家人, 家庭, 家属, 主人, 成员, 住户, @relative
relative: 爸爸?, 妈妈?, 父亲, 母亲, 儿子, 女儿, 爷爷, 奶奶, 外公, 外婆, 姥姥, 姥爷, 老公, 老婆, 丈夫, 妻子, 哥哥, 姐姐, 弟弟, 妹妹, 孩子, 宝宝

negation: (?<![能可要好行])不(?!小心|慎|错|停|过|久|少|如|知|觉|支|稳|住|起|了|动|太?舒服|适), 没(?!站稳|想到|注意|留神|事|关系), (?<![特分区告])别(?!人|的|忘),
  未(?!来), 勿, 讨厌, 差点, 险些, 假装, 停止, 结束
clause_break: 然后, 但是, 可是, 不过, 并且, 而且, 顺便, 因为, 所以, 还有, 同时, 并, 再(?=把|帮|开|关|打开)
i: 我, 咱, 俺
somebody_else: (?<!其|吉)他, 她, @relative, 朋友, 同事
question: 什么, 哪, 谁, 几点, 多少, 怎么样, 如何, 吗, 是不是, 有没有, 告诉我
supposing: 如果, 要是, 假如, 万一, 梦
past: 昨天, 昨晚, 上周, 上个?月, 去年, 以前, 前天, 上次
later: 明天, 明晚, 改天, 周末, 下周, 下次, 以后
courtesy: 请你?, 麻烦你?, 帮我, 帮忙, 给我, 你能, 能不能, 可以, 好吗, 谢谢, 记得, 一下, 你好
yes: ^(是|对|嗯)
no: ^(不|没有)
greeting: ^(你好|您好|早上好|晚上好|下午好|嗨)
goodbye: 再见, 拜拜, 我(先|要)?(走|出门|出去)了, 我去上(班|学)

room: 厨房, 卧室, 卫生间, 厕所, 洗手间, 浴室, 客厅, 餐厅, 书房, 阳台, 房间, 沙发, 座位, 床
activity.indoors: (离开|走出|走进|进入|回到|去|回|进)了?@room
activity.arriving: 回家, 回来, 到家, 进门, 进屋, 进家, 回到家, 走进, 进入, 进来, 归来, 下班, 放学, 开门, 敲门, 门铃, 到达, 来访, 换拖鞋
activity.homecoming: 家, 门, 屋, 回来, 下班, 放学, 外面
activity.leaving: 出门, 离开, 离家, 外出, 出去, 走出, 走了, 出发, 去(上班|上学|公司|学校|买菜|超市|散步|逛街|机场), 上(班|学)去, 出差, 告别, 道别, 不在家
activity.fallen: 摔(倒|跤|了一|在|下|着|伤|了$), 跌(倒|落|了|在|坐), 滑(倒|了一), 绊(倒|了一), 晕(倒|过去|厥), 昏(倒|迷|过去), 栽倒, 倒地, 倒下, 瘫(倒|在地),
  (倒|躺|趴)(在|到)了?...地(上|板|面), (起|爬|站)不起?来, 失去(意识|知觉), 不省人事, 抽搐
activity.no_fall: (杯子|手机|东西|书|碗|花瓶|遥控器)(摔|跌|掉|倒).?.?, 倒(在|到)(床|沙发)上, (摔|跌)倒后...(站|爬)了?起来了?
activity.floor_pastime: 瑜伽, 拉伸, 锻炼, 运动, 玩, 仰卧起坐, 俯卧撑, 看书, 看电视, 修
activity.lying_down: (躺|趴)(在|到)了?...地(上|板|面)
activity.asleep: 睡(着|觉|了|熟|过去), 入睡, 熟睡, 沉睡, 午睡, 小睡, 在睡, 打盹, 瞌睡, 打呼, 打鼾
activity.waking: 醒, 起床, 睡不着, (准备|想|打算)去?睡, 哄...睡
activity.watching: 看...(电视|电影|节目|球赛|新闻|剧|动画), 电视机?(前|旁)
activity.standing: 站(着|立|在|了|$), 久站, 一直站, 洗碗, 熨
activity.sitting: 坐, 沙发上
activity.lying: 躺, 休息, 床上
activity.walking: 走动, 走来走去, 踱步, 走路
activity.exercising: 锻炼, 运动, 健身, 瑜伽, 跑步, 俯卧撑, 仰卧起坐, 深蹲, 跳绳, 跳舞, 举重, 哑铃, 太极, 做操, 训练
activity.cooking: 做饭, 做菜, 炒菜, 烹饪, 煮, 切菜
activity.eating: 吃, 喝, 用餐
activity.reading: 看书, 读书, 阅读, 看报
activity.working: 工作, 办公, 写作业, 学习, 打字, 打扫, 拖地
long_time: 很久, 好久, 太久, 长时间, 久站, 久坐, 很长时间, 半天

help: 救命, 救救, 救我, 帮帮我, 快来人, 来人啊, 救护车, 急救, 打120, 叫(医生|人), 需要帮(助|忙), 起不来, (站|爬)不起来, 动不了, 喘不(上|过)?气, 扶我
fall_verb: 摔, 跌倒, 滑倒, 绊倒, 晕倒, 昏倒
fall_told: (^|我|他|她|有人|@relative)(刚才?|不小心|在.?.?.?)?@fall_verb
hurt_badly: 疼, 痛, 血, 骨折, 断了, 晕, 哎哟, 受伤, 不好, 不行, 难受, (?<!没)有事
mild: 有一?点, 一点, 稍微, 只是
upright: (站|爬)了?起来
all_right: 没事, 没关系, 还好, 很好, 挺好, 不要紧, 没问题, 不用, 不需要, 没有?(受伤|摔), 别担心, 没什么, 无碍, 没大碍, 不疼

device.air_conditioner: 空调, 冷气, 暖气
device.television: 电视
device.lamp: 灯
device.window: 窗(?!帘)
device.curtain: 窗帘, 帘子, 百叶
everything: (所有|全部)的?(电器|设备|东西)
it: 它
switch.on: 打开, 开启, 拉开, 启动, (?<![离关])开(?!着|心|会|始|关|车), 点亮
switch.off: 关(?!着|于|系|心), 拉上, 合上, 停掉, 熄
report: (开|关)着, 我自己, 我来, 我(已经|刚)., 了(吗|没), 是不是, 谁
set: 调, 设, 开到, 开, 改, 降到, 升到, 要, ^(空调|温度)
mode.cold: 冷, 凉
mode.hot: 热, 暖
feel.cold: (好|太|有点|很|真|觉得|有些|我)冷, 冷死, 冻死, 暖和.?点, (调|升)高, 高一?点
feel.hot: (好|太|有点|很|真|觉得|有些|我)热(?!爱|闹), 热死, 凉快.?点, (调|降)低, 低一?点
feel.dark: 暗, 黑, 看不清, ^(低|弱)$
feel.bright: 太亮, 刺眼
feel.stuffy: 闷, 透透?气, 通通?风
not_the_room: 外面, 室外, 天气, 茶, 咖啡, 汤, 水, 饭, 牛奶, 烤箱, 冰箱, 洗澡, 烧, 体温

degrees: 摄氏度, 度
fahrenheit: 华氏度
temperature: 温度, 室温
season.hot: 夏
season.cold: 冬
liking: 喜欢, 喜爱, 偏好, 偏爱, 爱好, 爱看, 最爱, 热爱, 习惯, (?<!不|太)舒服, 舒适, 合适, 适合, 正好, 刚好, 记住, 一般, @from_now_on
from_now_on: 以后, 每次, 下次, 今后
taste: 喜欢, 喜爱, 爱好, 爱看, 最爱, 热爱, 讨厌, 过敏
thinking: 觉得, 知道, 听说
viewing: 想看, 频道, 节目
disliking: 不(喜欢|爱), 讨厌, 过敏
excessive: 太, 外面

part.leg: 腿
part.knee: 膝
part.ankle: 脚踝, 脚腕
part.foot: 脚(?!踝|腕)
part.hip: 髋, 胯
part.back: 腰, 背
part.neck: 脖子, 颈
part.shoulder: 肩
part.arm: 胳膊, 手臂
part.wrist: 手腕
part.hand: 手(?!臂|腕|机|术)
part.head: 头(?!疼|痛|晕)
part.tooth: 牙
part.throat: 嗓子, 喉咙
part.stomach: 肚子, 胃
part.chest: 胸
part.eye: 眼
part.ear: 耳
ailment.headache: 头.?.?.?(疼|痛)
ailment.fever: 发烧, 发热, 低烧, 高烧
ailment.cold: 感冒, 着凉, 流鼻涕
ailment.flu: 流感
ailment.cough: 咳
ailment.dizziness: 头.?.?.?晕
ailment.nausea: 恶心, 呕吐, 想吐
ailment.insomnia: 失眠
pain: 疼, 痛, 酸, 伤, 扭, 崴, 骨折, 肿, 不太?舒服, 难受, 抽筋, 麻(?!烦), 手术, 闪了
unwell: 生病, 病了, 不太?舒服, 难受, 不适
recovered: 好了, 好多了, 好些了, 好点了, 康复, 痊愈, 恢复, 没事了, 不(疼|痛)了, 退了
still: 还是, 还在, 还(有点|很|疼|痛|没), 更(疼|痛|严重), 老样子, 没好
birthday: 生日, 出生

film: 电影, 影片, 片子, 大片
film_wish: (想|要|打算|准备|咱们|我们|一起)...看...(@film|@genre), (推荐|放|来|找|选|挑|播)...(@film|@genre), 有(什么|啥)...@film, 看(个|部|场|一部)...(@film|@genre),
  看@film吧, @film(之夜|时间)
television_wish: (想|要)看.?.?(电视|新闻|球赛)
film_elsewhere: 电影院, 影院, 电影票
genre.science_fiction: 科幻
genre.comedy: 喜剧, 搞笑
genre.action: 动作, 武侠, 功夫
genre.romance: 爱情, 浪漫
genre.horror: 恐怖, 鬼片
genre.thriller: 悬疑, 惊悚, 推理, 犯罪
genre.animation: 动画, 动漫, 卡通
genre.documentary: 纪录片
genre.drama: 剧情, 文艺
genre.fantasy: 奇幻, 魔幻
genre.adventure: 冒险
genre.war: 战争, 历史
genre.western: 西部
genre.musical: 歌舞, 音乐剧
genre.sport: 体育, 足球, 篮球

remind: 提醒(一下)?, 叫醒?我, 喊我, (定|设|设置)一?个?(闹钟|提醒), 别让我忘了?, 通知我
remind_filler: ^(我们|我|要|该|去|的时候|在|到), (吧|啊|哦|呀|吗|在|的时候|的)$
remind_to: 提醒我
reminder: 提醒, 闹钟
cancel: 取消, 删除, 删掉, (不用|不要|别)再?提醒
all: 所有, 全部
unit.1: 秒钟?
unit.60: 分钟?
unit.3600: 小时, 钟头
unit.900: 刻钟
unit.86400: 天
unit.604800: 星期, 周
from_now.before: 再?过
from_now.after: (之|以)?后
day.0: 今天, 今(?=晚|早)
day.1: 明天, 明(?=晚|早)
day.2: 后天
weekday.0: (周|星期|礼拜)一
weekday.1: (周|星期|礼拜)二
weekday.2: (周|星期|礼拜)三
weekday.3: (周|星期|礼拜)四
weekday.4: (周|星期|礼拜)五
weekday.5: (周|星期|礼拜)六
weekday.6: (周|星期|礼拜)(日|天)
daytime.5: 凌晨
daytime.8: 早上, 早晨, 上午, (?<=今|明)早
daytime.12: 中午
daytime.15: 下午
daytime.19: 傍晚
daytime.20: 晚上, 夜里, (?<=今|明)晚
daytime.24: 半夜, 午夜

introduction: 我的?名字(是|叫), 我叫, 叫我, 我是, 我姓, 本人
introducing: 这位?是, (他|她)(叫|是)
no_name: 来, 送, 快递, 外卖, 修, 物业, 你, 他, 她, 谁, 这, 那, 不, 一, 新, 隔壁, 邻居, 朋友, 同事, 同学, 客人, 我, 找, 谢, 好, 没, 主人, 家
purpose: 拜访, 看望, 来(找|看|送|修|拿|取|做|玩|吃|参加|检查|抄), 找, 送, 修, 快递, 外卖, 朋友, 同事, 同学, 邻居, 做客, 串门, 物业, 约
prying: 地址, 密码, 身体, 健康, 病, 药, 记录, 在家, 家里, 主人, 家人, 爱好, 提醒, 住
own_record: (知道|记得|了解)...我, 我的(记录|资料|爱好|信息), 我喜欢(什么|多少|几)
forget_me: 忘(了|掉|记)我(吧|$), (删除|删掉|清除|清空|忘掉)我的(所有)?(记录|资料|信息|数据), 把我的(记录|资料|信息|数据)...(删|清)
change_record: 删, 忘掉, 改, 记录, 资料, 登记
ask_temperature: (现在|屋里|室内)...(多少|几)度, 温度是?多少
ask_time: 几点了, 现在几点
errand: 拿, 取, 放(到|进|在), 扔, 递, 搬, 收拾, 过来
harmless: 烤箱, 关火, 衣服, 茶, 咖啡, 蛋糕, 饭, 汤, 浇花, 垃圾, 狗, 猫, 喝水, 休息
sensitive: 药, 医, 血, 胰岛素, 银行, 钱, 密码, 钥匙, 律师, 秘密, 惊喜

spellings: {}
names:
  {leg: 腿, knee: 膝盖, ankle: 脚踝, foot: 脚, hip: 髋部, back: 腰背, neck: 脖子, shoulder: 肩膀, arm: 胳膊, wrist: 手腕, hand: 手, head: 头,
   tooth: 牙, throat: 嗓子, stomach: 肠胃, chest: 胸口, eye: 眼睛, ear: 耳朵, headache: 头疼, fever: 发烧, cold: 感冒, flu: 流感, cough: 咳嗽,
   dizziness: 头晕, nausea: 恶心, insomnia: 失眠, science_fiction: 科幻片, comedy: 喜剧片, action: 动作片, romance: 爱情片, horror: 恐怖片,
   thriller: 悬疑片, animation: 动画片, documentary: 纪录片, drama: 剧情片, fantasy: 奇幻片, adventure: 冒险片, war: 历史片, western: 西部片,
   musical: 歌舞片, sport: 体育}
films:
  science_fiction: [流浪地球, 星际穿越, 火星救援]
  comedy: [疯狂的石头, 大话西游, 三傻大闹宝莱坞]
  action: [警察故事, 叶问, 卧虎藏龙]
  romance: [甜蜜蜜, 罗马假日, 爱在黎明破晓前]
  horror: [闪灵, 寂静之地, 小岛惊魂]
  thriller: [无间道, 利刃出鞘, 看不见的客人]
  animation: [龙猫, 大闹天宫, 寻梦环游记]
  documentary: [帝企鹅日记, 徒手攀岩, 我在故宫修文物]
  drama: [肖申克的救赎, 饮食男女, 绿皮书]
  fantasy: [指环王, 星尘, 哈利·波特与魔法石]
  adventure: [夺宝奇兵, 少年派的奇幻漂流, 侏罗纪公园]
  war: [敦刻尔克, 末代皇帝, 赤壁]
  western: [西部往事, 大地惊雷, 正午]
  musical: [雨中曲, 爱乐之城, 音乐之声]
  sport: [夺冠, 摔跤吧！爸爸, 洛奇]
  any: [阿甘正传, 楚门的世界, 帕丁顿熊2]

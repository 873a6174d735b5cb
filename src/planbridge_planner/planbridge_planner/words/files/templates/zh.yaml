# Chinese sentence templates, model-written, with the meanings of en.yaml. Each character is a word.
version: 1

parts:
  pause: ".|,|;|:|!|?"
  boundary: >-
    <pause>|然后|再|接着|并|并且|如果|要是|否则|吧|吗|呢|啊|呀|了|之后|以后|后|最后|请|先|就|好吗|好不好|行吗|可以吗|谢谢|随后|问
  end_of_text: ".|;|!|?|[,] (然后|接着)|, (再|回来|如果|要是)|[再] 回来告诉我"
  open_question: 什么|哪个
  on_the_answer: 拿给他|拿给她|拿过去|拿过来
  if_so: 如果是|要是是|是的话|否则
  end_of_call: "<pause>|然后|再|如果"
  courtesy: "<pause>|请|机器人|麻烦你|麻烦|帮我|吧|啊|呀|啦|哦|谢谢|好了|好的|喂|那"
  afterwards: 然后|之后|(做完|忙完|完成|完了|结束) [了] [之后|以后|后|再]|接着|接下来|顺便
  hold_on: 等等|等一下|暂停|稍等
  no_command_after: 的|把|个|拿|带|取|放|搬|小|球|是
  command: >-
    去|到|等|回|找|说|告诉|拍|向|往|朝|左转|右转|前进|后退|把|打开|关|看|给|跟|带|问|提醒|转|掉头|充电|数|巡|停|返回|前往|检查|汇报
  asking: 现在|今天|明天|你|您|电|几|还|有|剩|当前|目前|讲|列|查|我|介绍
  wondering: 是|要|有|想|什么|几
  run: 执行|运行|调用
  article: 这|那
  small: 到|为|成|一下|把|的
  no_name: 我|你|他|她|它|的|说|去|到|在|是|不|好|们
  me: 我|我们
  him: 他|她|那个人|这个人
  them: 他们|她们
  he: 他|她|他们|对方
  their: 他的|她的
  here: 这里|这儿|这边|我这里|我这儿|我这边|我身边
  there: 那里|那儿|那边|这里|这儿|原地
  you: 你|您
  now: 现在|目前|当前
  briefly: 一下|下
  go: 走|移动|开|行驶|移|挪|行进|前进|挪动|跑
  towards: 向|往|朝
  about: 大约|大概|约|个
  far: "[<about>] {distance} [左右|远]"
  by_angle: "[<about>] {angle} [左右]"
  a_little: 一点|一点点|一点儿|一些|点|一下|一小步
  turn: 转|旋转|转动|转身|转弯|拐|拐弯|转向|转过去
  left: "[<towards>] 左 [边]|逆时针 [方向]"
  right: "[<towards>] 右 [边]|顺时针 [方向]"
  square: "(走|画|开|绕) [一] [个] 边长 [为|是] {distance} 的 (正方形|方形)"
  dock: "[你的] (充电桩|充电座|充电站|基站|底座|充电器|充电底座|充电位)"
  stay: 等|等待|等候|停留|待|呆|停|暂停|站|稍等|休息
  snap: (拍|照) [一] [张|个|下] (照|照片|相|相片|图)|拍摄
  find: 找到|找|寻找|找找|找一找|找一下|找出
  lead: 带|领|带领|引导|护送|陪|带着|领着
  to: 去|到|前往|回|回到
  with: 向|跟|和|对|给|同
  tell: 告诉|通知|转告|告知|提醒
  ask: (问|询问|问问|问一问) [<briefly>]
  find_out: "[去] (看看|看一看|看|查|查查|查看|检查|确认|瞧瞧|数数|数一数|数|统计|清点) [<briefly>]|[<you>] 知道|请问"
  patrol: 巡逻|巡视|巡查|巡检
  round: "[一] (圈|遍|下)"
  remember: (记住|记一下|记下|记着|记好) [了] [,|:]
  this_place: 这里|这儿|这个地方|这个位置|当前位置|这个房间
  cancel: 取消|删除|删掉|清空|清除|撤销
  appointment: 提醒|定时任务|计划|日程|安排|闹钟|定时
  what: 什么|啥|哪些

whole:
  pause: ["[<you>] [先] (等等|等 [一] 下|暂停 [一下]|稍等 [一下|片刻]|等一等|等 [一] 会 [儿]|小心 [点]|当心|慢着|且慢|别急)"]
  resume: ["[<you>] [可以] (继续 [做|走|干|执行|工作|任务|刚才的 [任务|事|工作]]|接着 (做|走|干|来)|恢复 [任务]) [了]"]
  again: ["(再 [来|做|试|走|转|执行] 一 (次|遍|下|回)|重复 [一次|一遍|一下|刚才的 [动作|任务]]|重来 [一次|一遍]|重做 [一次|一遍]|再来|重试)"]
  how_are_you: ["(你好吗|你 [今天|最近] (怎么样|还好吗)|最近怎么样)"]
  goodbye: ["(再见|拜拜|回头见|明天见|晚安)"]
  praise: ["[<you>] (真棒|太棒了|(干|做) 得 [真|很] (好|不错|漂亮)|很好|不错|真厉害|好样的)"]
  my_name: ["(我叫|我的名字是|我的名字叫|叫我) {name}"]
  i_am: ["我是 {name}"]
  this_is: ["(这是|这个是|这就是|这里是) {text}"]
  teach_place:
    - "<remember> <this_place> [,] (是|叫|叫做|叫作|为|就是|这里是|这里叫|这是) {text}"
    - "把 <this_place> (记为|记作|记成|叫做|命名为|标记为|保存为|设为) {text}"
    - "[以后] <this_place> [就] (叫做|叫作|叫) {text}"
  teach_routine:
    - "[<remember>] [以后] [当|每当|如果] 我 [一] 说 {text} [时|的时候] , [你] [就] {rest}"
    - "[<remember>] [以后] [当|每当|如果] 我 [一] 说 {text} [时|的时候] [你] 就 {rest}"
  teach_owner: ["[<remember>] {thing} 是我的"]
  teach_home: ["(<remember> {thing} [要|应该]|{thing} (平时|一般|总是|以后|应该) [都]) (放在|放) {place} [里|上|里面|上面]"]
  allow: ["[现在] [你] [现在] 可以 (碰|动) {thing} [了]", "{thing} [现在] 可以 (碰|动) 了"]
  forget_all: ["(忘记|忘掉) (所有|一切|全部) [的] [规则|东西]", "把我教 [你] 的 [东西] [全] 都忘 (了|掉)"]
  unschedule_all: ["<cancel> (所有|全部) [的] <appointment>", "把 (所有|全部) [的] <appointment> [都] <cancel> [掉|了]", "清空 <appointment>"]
  unschedule: ["<cancel> [那个|这个] <appointment>", "<cancel> {text} [的] <appointment>", "(别|不用|不要) [再] 提醒我 {text} [了]"]
  forget_if_known: ["(忘记|忘掉|忘了|取消) {text}"]

errands:
  forward:
    - "([一直|笔直] <towards> 前 [面|方] [直] [<go>]|前进|直走|直行|前移|前行|一直走) (<far>|<a_little>)"
    - "(走|移动|行驶) <far>"
  backward: ["(<towards> (后 [面|方]|回) [<go>|退|倒|倒退]|后退|倒退|退后|倒车|后移|退|后撤) (<far>|<a_little>)"]
  how_far: ["(<towards> (前|后) (走|移动|开|退)|前进|后退|直走)"]
  slightly_left: ["(稍微 <left> <turn> [<a_little>]|<left> [稍微] <turn> (一点|一点点|一点儿))"]
  slightly_right: ["(稍微 <right> <turn> [<a_little>]|<right> [稍微] <turn> (一点|一点点|一点儿))"]
  right: ["[原地] <right> [原地] <turn> [<by_angle>|<briefly>]", "转向右 [边]"]
  left: ["[原地] <left> [原地] <turn> [<by_angle>|<briefly>]", "[原地] (转|旋转|转动|转身) <by_angle>", "转向左 [边]"]
  about_turn: ["[原地] ((掉|调) [个] 头|转 [个|过] 身 [去|来]|(向|往) 后转|转过 (去|来)|转半圈)"]
  full_turn: ["[原地] (转|旋转|自转) (一|个|一个|一整) 圈"]
  square_right: ["<right> <square>"]
  square_left: ["[<left>] <square>"]
  dock: ["[自己] [去|回去|回家] 充 [个|一下|会 [儿]] 电 [去]", "(回充|对接 <dock>)"]
  to_the_dock: ["(回|回到|去|返回|到) <dock> [上|那里|那儿] [去] [充电]", "回家"]
  undock: ["(离开|脱离|退出|驶离|驶出) <dock>", "从 <dock> [上|里] (下来|出来|离开|退出来|开出来)", "(别充了|(结束|停止) 充电)"]
  wait:
    - "[[在] <there>] <stay> [上|着|我] [<about>] {duration} [钟] [左右]"
    - "在 {place} [里|旁边|那里|那儿|旁|边|前] <stay> [上] [<about>] {duration} [左右]"
  wait_until: ["[[在] <there>|在 {place}] [一直] (等到|等着 [,] 直到|等 [,] 直到) {condition} [为止]"]
  wait_for: ["[[在] <there>|在 {place}] (等|等到) [有] {somebody} (来|过来|出现|进来)"]
  go_back: ["(回到|返回|回) (原来的 (地方|位置)|刚才的 (地方|位置)|起点|出发点|原位|原处|原地)", "原路返回"]
  come_back: ["(回来 [找我]|返回|(回到|回|返回) (<here>|我这) [来])"]
  shuttle: ["在 {place:one} (和|与|跟) {place:other} 之间 (来回 [走|跑|巡逻|移动]|往返|巡逻)"]
  each_room: ["(去|到|走遍) {room}", "[把] {room} [都] (走|转|去|跑) 一 (遍|圈|下|趟)"]
  patrol:
    - "[去] <patrol> [<round>] {things} [<round>]"
    - "[在|去|到|把] {things} [里] [,] [按 [这个] 顺序|依次|都] <patrol> [<round>]"
    - "[去|开始] <patrol> [<round>]"
  picture:
    - "<snap> [给我 [看]|发给我]"
    - "(给|对着|对|帮|为) {things} <snap>"
    - "(拍|照) [一] (张|个) {things} [的] (照片|相片|图片|照)"
    - "(拍 [<briefly>]|拍摄) {things} [的照片]"
    - "把 {things} 拍 (下来|一下)"
  pictures: ["[(给|对着) {things}] (拍|照) {number} 张 [照|照片|相片]"]
  blink: ["(闪|闪烁) [<briefly>] {things}", "(让|把) {things} 闪 [<briefly>]", "把 {things} 打开再 (关上|关掉)"]
  guide:
    - "<lead> {person} [从 {known_place:source}] <to> [一下|找|见] {place} [那里|那儿|那边] [去|来]"
    - "把 {person} [从 {known_place:source}] (带|领|引导|护送) <to> {place} [那里|那儿|那边] [去|来]"
    - "(送 {somebody}|把 {somebody} 送) <to> {place} [去]"
    - "(把 {somebody} (带|领|叫|请)|(带|领) {somebody}) (过来|来|回来)"
    - "给 {person} 带 [个] 路 [,] <to> {place}"
  follow: ["(跟着|跟随|跟上|跟紧|跟住|跟好) {person} [走|来] [<to> {known_place:place}]", "(跟|随) {person} (走|来|过来)", "跟在 {person} (后面|身后) [走]"]
  greet: ["[<with> {person}] (打 [个|声|一下] 招呼|问 [个|声] 好|说 [声] (你好|您好))", "(问候|欢迎) [<briefly>] {person}"]
  introduce: ["[<with> {person}] ([做|作] [个|一下] 自我介绍 [一下]|介绍 [<briefly>] [你] 自己)"]
  find: ["[去] <find> {somebody}"]
  meet: ["[去] (迎接|接|见) [<briefly>] {somebody:person}"]
  answer: ["回答 [<briefly>] [{person} [的]] [一个] (问题|提问)"]
  ask_name: ["<ask> {person} [,] (叫什么 [名字]|[的] (名字|姓名))"]
  report_back: ["([把 (结果|答案|数量|[他|她] 的回答)] 告诉我 [结果|答案|一声|数量|[他|她] 的回答]|[向我|跟我] (汇报|报告) [一下|结果]|跟我说 [一声|一下])"]
  tell: ["<tell> {person} [,] {report}", "[<with> {person}] (说|说说|讲|报|报告|汇报) [<briefly>] {report}", "把 {report} 告诉 {person}"]
  find_out: ["<find_out> [,] {report}"]
  count: ["(数数|数一数|数一下|数下|清点 [一下]|统计 [一下]) {thing} [的数量|的个数]"]
  remind: ["[记得] 提醒 [一下] 我 [{duration} (后|之后|以后)] [,] {note}"]
  request: ["(叫|让|请) {somebody:person} {text}"]
  ask: ["<ask> {person} [,|:] ({quote}|{text})"]
  message: ["[去] <tell> [<briefly>] {person} [一声] [说] [,|:] {text}", "[去] <with> {person} (说|讲|带个话|传个话) [一声|一下] [,|:] {text}"]
  say: ["[大声] ((告诉|通知) (大家|所有人)|跟大家说|说|喊|宣布|广播|播报) [一声|一句|一下] [,|:] {text}"]
  go_and_see: ["[去] (看看|看一下|查一下)"]
  check: ["(检查|查看) [<briefly>] {things}"]

reports:
  time: ["[<now>] [是] (几点 [了|钟]|什么时间|什么时候)", "<now> [的] 时间"]
  tomorrow: ["明天 [是] (星期几|几号|周几|礼拜几|几月几号|几月几日)"]
  date: ["今天 [是] (星期几|几号|周几|礼拜几|几月几号|几月几日|什么日子|的日期)"]
  about_me: ["(<you> 是谁|<you> 叫什么 [名字]|<you> 的名字 [是什么]|你自己)"]
  joke: ["[讲] [一] 个笑话"]
  battery:
    - "[<you>] [<now>] [的] [剩余] (电量|电池 [电量]) [还] [有|剩|是|剩下] [多少 [电]|怎么样|如何|够吗|够不够]"
    - "[<you>] [<now>] [还] (有|剩|剩下) (多少电 [量]|电吗)"
    - "<you> (在|需要|要) 充电吗"
  history: ["<you> [今天|刚才|刚刚] [都] (做|干) (了|过) [些] <what> [事]"]
  task: ["<you> [<now>] ((在|正在) (做|干|忙) (什么|啥|嘛)|忙吗|忙不忙|做完了吗)"]
  lessons: ["(<you> [都] (记住|学会|记) 了 [些] <what>|我 [都] 教 (过|了) 你 [些] <what>|(列出|有 <what>) [所有] 规则)"]
  schedules: ["([<you>|我] [今天|<now>] [都] 有 <what>|(列出|查看) [所有] [的]) <appointment>"]
  where_you_are: ["<you> [<now>] (在 (哪|哪里|哪儿|什么地方|哪个房间|什么位置)|的位置)"]
  name: ["{person} (叫什么 [名字]|的 (名字|姓名) [是什么])"]
  pose: ["{person} ((在|正在) (做|干) (什么|嘛)|是什么 (姿势|手势)|的 (姿势|手势|动作) [是什么])"]
  clothes: ["{person} 穿 [着|的|的是|了] 什么 [颜色的] [衣服]"]
  how_many: ["{thing} 的 (数量|个数)"]
  where: ["{thing} 的位置"]
  inquiry: ["{inquiry}"]

modifiers:
  if_yes: ["(如果|要是) <he> (说 (是|要|好|可以)|同意|要|想要) [的话]"]
  if_no: ["(如果|要是) <he> (说 (不|不要|不用)|不同意|不要) [的话]"]
  all_again: ["[这样|如此] (重复|反复) {number} (次|遍)"]
  times: ["[来回] {count:number} (次|遍|趟|圈|回|轮)"]
  forever: ["(不停地|不断地|直到我 (说停|叫停|喊停|让你停) [为止])"]
  until: ["直到 {condition} [为止]"]
  when: ["(当|等) {condition} (时|的时候)"]
  each: ["在 每 [一] (个|间) {room:thing} [里] [都]"]
  after: ["{duration} (后|之后|以后)", "[再] 过 {duration} [后|之后]"]
  every_morning: ["每天 (早上|上午|早晨)"]
  every_evening: ["(每天 (晚上|下午|傍晚)|每晚)"]
  every_day: ["(每天|每日|天天)"]
  weekdays: ["[每个] 工作日"]
  weekends: ["每 [个] 周末"]
  every_weekday: ["每 [个] {weekday}"]
  every: ["每 [隔|过] {period}"]
  on_day: ["[下|这] {weekday}"]
  tomorrow_am: [明早]
  tomorrow_pm: [明晚]
  tomorrow: [明天]
  at_am: ["[今天] (早上|上午|早晨|凌晨) {clock}"]
  at_pm: ["[今天] (下午|晚上|今晚|傍晚) {clock}"]
  quarter_to: ["(差一刻 {clock}|{clock} 差一刻)"]
  minutes_to: ["(差 {number} 分 {clock}|{clock} 差 {number} 分)"]
  am: ["[今天] (早上|上午|早晨)"]
  pm: ["[今天] (下午|晚上|今晚)"]
  noon: ["中午 [十二点|12 点]"]
  on_the_hour: ["[在|今天] {sure_clock:clock} [的时候]"]
  for: ["[持续] {duration}"]
  unkept: ["{amount}", "{number} %", "百分之 {number}", 一半]

numbers:
  "0": 零
  "0.5": 半
  "1": 一
  "2": 二, 两
  "3": 三
  "4": 四
  "5": 五
  "6": 六
  "7": 七
  "8": 八
  "9": 九
  x10: 十
  x100: 百
  x1000: 千
  some: 几
  and: 个
  point: 点

units:
  m 1: 米, 公尺, m
  m 0.01: 厘米, 公分, cm
  m 0.001: 毫米
  deg 1: 度, °
  s 1: 秒, 秒钟
  s 60: 分钟, 分
  s 900: 刻钟
  s 3600: 小时, 钟头
  s 86400: 天
  s 604800: 星期, 周

weekdays: 星期一 周一, 星期二 周二, 星期三 周三, 星期四 周四, 星期五 周五, 星期六 周六, 星期日 星期天 周日

# Chinese sentence templates, model-written, with the meanings of en.yaml. Each character is a word.
version: 1

parts:
  pause: ".|,|;|:|!|?"
  boundary: "<pause>|然后|再|接着|并|并且|如果|否则|吧|吗|呢|之后|以后|最后|请|先|就"
  end_of_text: ".|;|!|?|[,] (然后|接着)|, 再"
  if_so: 如果是|要是是|是的话|否则
  end_of_call: "<pause>|然后|再|如果"
  courtesy: "<pause>|请|机器人|麻烦你|帮我|吧|啊|呀|谢谢"
  afterwards: 然后|之后|做完之后|做完以后|接着
  hold_on: 等等|等一下|暂停|稍等
  no_command_after: 的|把|个
  command: 去|到|等|回来|找|说|告诉|拍|向|往|左转|右转|前进|后退|把|打开|关|看
  asking: 现在|今天|明天|你|电|几|还|有
  wondering: 是|要|有|想|什么|几
  run: 执行|运行|调用
  article: 这|那
  small: 到|为|成|一下|把|的
  no_name: 我|你|他|她|它|的|说|去|到|在|是|不|好|们
  me: 我|我们
  him: 他|她
  them: 他们
  their: 他的|她的
  here: 这里|这儿
  go: 走|移动|开|行驶|移|挪
  towards: 向|往|朝
  dock: 充电桩|充电座|充电站|基站

whole:
  pause: ["(等等|等一下|暂停|稍等|等一等|小心)"]
  resume: ["(继续|接着做|继续做)"]
  again: ["(再来一次|再做一次|再来一遍|重复 [一次|一遍])"]
  how_are_you: [你好吗]
  goodbye: [再见]
  praise: ["(真棒|干得好|很好)"]
  my_name: ["(我叫|我的名字是|我的名字叫) {name}"]
  teach_place: ["(记住这里 [是|叫]|把这里记为|这里叫) {text}"]
  teach_routine: ["(当我说|我说) {text} [时|的时候] , [就] {rest}"]
  teach_owner: ["{thing} 是我的"]
  teach_home: ["(记住 [,] {thing}|{thing} 平时) 放在 {place} [里|上]"]
  allow: ["[你] [现在] 可以 (碰|动) {thing} [了]"]
  forget_all: ["忘记 (所有|一切) [规则]"]
  unschedule_all: ["取消 (所有|全部) [的] (提醒|定时任务|计划)"]
  unschedule: ["取消 [{text} [的]] (提醒|定时任务)"]
  forget_if_known: ["(忘记|忘掉) {text}"]

errands:
  forward: ["(<towards> 前 [<go>]|前进|直走|直行) ({distance}|一点)"]
  backward: ["(<towards> 后 [<go>|退]|后退|倒退|退后) ({distance}|一点)"]
  right: ["([<towards>] 右 (转|拐)|顺时针 (转|旋转)) [{angle}]"]
  left: ["([<towards>] 左 (转|拐)|逆时针 (转|旋转)) [{angle}]", "(转|旋转) {angle}"]
  about_turn: ["(掉头|转身|向后转)"]
  full_turn: ["[原地] 转一圈"]
  dock: ["[去|回去] 充电", "回充"]
  to_the_dock: ["(回|回到|去|返回) <dock> [充电]"]
  undock: ["离开 <dock>"]
  wait: ["[在 (那里|那儿|这里)] (等|等待|停留|待) [上] {duration}", "在 {place} (等|等待|停留|待) {duration}"]
  come_back: ["(回来|回到我这里|返回|回到我这儿)"]
  patrol: ["(巡逻|巡视) {things}"]
  picture: ["拍 [一] [张] (照|照片)", "给 {things} 拍 [一] [张|个] (照|照片)", "拍 [一] 张 {things} 的照片"]
  guide: ["(带|领) {person} (去|到) {place}"]
  follow: ["(跟着|跟随|跟) {person} [走|来]"]
  greet: ["[(向|跟|和) {person}] (打招呼|打个招呼|问好|说你好)"]
  introduce: ["[做] [个] 自我介绍"]
  report_back: ["(告诉我|向我汇报|汇报)"]
  tell: ["告诉 {person} {report}"]
  find_out: ["(看看|看一下|查一下) {report}"]
  remind: ["提醒我 {note}"]
  message: ["告诉 {person} [,|:] {text}"]
  say: ["说 [:] {text}"]

reports:
  time: ["[现在] 几点 [了|钟]"]
  tomorrow: ["明天 [是] (星期几|几号|周几)"]
  date: ["今天 [是] (星期几|几号|周几|几月几号)"]
  about_me: ["(你是谁|你叫什么 [名字])"]
  battery: ["([你] [的] 电量 [还] [有|剩|是] 多少|[你] 还有多少电 [量])"]
  history: ["你 [都] 做了什么"]
  task: ["你在 (做|干) 什么"]
  lessons: ["你记住了什么"]
  schedules: ["有 (什么|哪些) (定时任务|提醒|计划)"]
  where_you_are: ["你 [现在] 在 (哪|哪里|哪儿)"]
  inquiry: ["{inquiry}"]

modifiers:
  times: ["{number} (次|遍|趟)"]
  after: ["{duration} (后|之后|以后)", "过 {duration}"]
  every_day: [每天]
  every: ["每 [隔] {period}"]
  tomorrow: [明天]
  am: ["(早上|上午)"]
  pm: ["(下午|晚上|今晚)"]
  half_past: ["{clock} 点半"]
  on_the_hour: ["{clock} 点 [钟]"]
  for: ["{duration}"]
  unkept: ["{amount}"]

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
  some: 几
  and: 个
  point: 点

units:
  m 1: 米, m
  m 0.01: 厘米, 公分, cm
  m 0.001: 毫米
  deg 1: 度, °
  s 1: 秒, 秒钟
  s 60: 分钟
  s 3600: 小时, 钟头

weekdays: 星期一 周一, 星期二 周二, 星期三 周三, 星期四 周四, 星期五 周五, 星期六 周六, 星期日 星期天 周日

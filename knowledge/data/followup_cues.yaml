# Groups of words that the follow-up classifier takes as features. What a group is worth is learned.
# Each entry is an RE2 pattern over lower-case text without apostrophes. Retrain after a change.
negated_success:
  - '\b(not|never|no|far from|stopped|hardly|wouldnt|didnt|doesnt|dont|isnt|wasnt|hasnt|havent|wont|cant|couldnt|aint|neither|none|nothing|without)\b( \w+){0,4} (work|help|fix|solv|resolv|chang|luck|dice|joy|good|effect|differen|improv|succe|go away|gone|trick|better|appl[yi]|cut it|do it|do any|budg)'
  - '(不|没|未|木有|无|毫无)[^，。,了]{0,4}(行|用|效|好|解决|成功|变|改善|区别|通|帮|搞定|起来|戏)|[搞跑装用解决]不[定了通起上]'
persists:
  - '\b(still|stil+|again|same|identical|persist\w*|remains?|keeps?|unchanged|anyway|regardless|as before|like before|(is|its|came|comes) back|worse|continues?)\b'
  - '还是|依然|依旧|仍|照样|照旧|一样|还在|还报|还有这|老样子|老问题|同样|同一个|又(报|崩|挂|炸|出现|来|不|卡|爆)|更糟|原样'
already:
  - '\b(already( [^a]|$|[,.!])|all along|since day one|ages ago|from the start|been there|was the first thing)\b'
  - '早就|一直就|本来就|已经是|已经试|都试|之前就'
success:
  - '\b(work(s|ed|ing)|fixed|solved|resolved|sorted|did (it|the trick|the job)|success\w*|all good|all set|good now|fine|runs|running|trains|passes|cured|resolves|solves|fixes|cures|was the (answer|one|ticket|key)|thats (it|the one)|(is|its|all|now) ok|were (good|golden)|stable|was it|was the (issue|problem|culprit|cause|fix)|nailed it|charm|bingo|good to go|back to normal)\b'
  - '好了|好啦|可以了|可以啦|行了|解决|搞定|成功|[跑能]通|通了|正常|能(跑|用|训)|跑起来|管用|好使|有效|有用|ok了|成了|过了|修好|生效|顺利|可行|可用|丝滑|稳了|稳得|正解|搞掂|拿下|齐活|药到病除|立竿见影|一[次把遍]过|恢复|修复|破案|就 ?ok|就[行好通]'
trouble_gone:
  - '\b(gone|went away|disappeared|vanished|no more|no longer|any ?more|any longer|stopped \w+ing|no (errors?|issues?|problems?|crash\w*)|without (\w+ )?(errors?|issues?|problems?)|cleared (it )?up|got past|(got|gets) rid of|go away|goes away|(killed|stopped) the|used to \w+)\b'
  - '不(再)?(报错?|崩|卡|爆|闪退|炸)\w?了|没(有)?(报错|问题|事)了|消失|没了|没再|再也没|不再|没有再|不见了|不存在了|复现不[了出]|[不没木].{0,2}(nan|oom|问题|报|错|黑|乱码).{0,2}了'
trouble:
  - '\b(errors?|fail\w*|crash\w*|broke\w*|hang\w*|freez\w*|dies|died|stuck|oom\w*|nan|segfault\w*|slow|throws?|complain\w*|killed|wrong|useless|garbage|blows? up)\b'
  - '报错|错误|失败|崩|卡[住死]|挂|炸|爆|闪退|很慢|特别慢|太慢|不对|异常|不收敛|不下降'
trouble_stays:
  - '\b(not|never|hasnt|didnt|isnt|wont|doesnt)( \w+)? (gone|go away|went away|disappear\w*|stop\w*|get rid)\b'
  - '(没有?|未|不)(消失|去掉|消掉)'
if_it_fails:
  - '\b(if|in case|suppose|unless)\b( \w+){0,3} (doesnt|dont|not|fails?|breaks?|still|crashes|stays|goes wrong)\b'
  - '(万一|如果|要是|假如).{0,5}(不|没|还|坏|失败|崩)|(不行|没用|不管用|还崩|失败|报错)的话'
cannot:
  - '\b(cant|cannot|can not|unable to|not allowed to|arent allowed to|no way to) (\w+ )?(upgrade|downgrade|update|change|install|reinstall|lower|reduce|use|switch|touch|go|do that|reboot)\b|not an option|(off the table|out of the question)|\b(pins|pinned to|locked to|stuck (on|with)|no (root|sudo))\b'
  - '(不能|没法|无法|不让|不给|不允许|不可能|不同意)再?(降|升|换|改|装|动|用|减|小|重)|[降升换改动]不了|没有? ?(权限|root|sudo)|锁死|不现实'
ruled_out:
  - '\b(not|isnt|wasnt|cant be) (it|that|the (cause|reason|issue|problem|case))\b|\b(i|double) (checked|verified)|something else|nothing to do with|(ir|not )relevant|wrong (guess|diagnosis)'
  - '不是(这|那)|(检查|确认|核对|排查|查|看)过|排除|对不上|不沾边|答非所问|不符|猜错'
expected_otherwise:
  - '\b(thought|seemed|looked (good|fine|ok)|at first|for a (while|bit|minute)|was about to)\b'
  - '以为|本来|一开始|起初|刚想|高兴早'
doubted:
  - '\b((didnt|never) (think|thought|expect\w*)|doubted|s[kc]eptical|cant believe|surprisingly|somehow)\b'
  - '没想到|没抱|没指望|不敢相信|居然|竟然|还真|真的?[就是]'
at_the_start:
  - '\b((back|exactly|right) (to|at|where)|square one|drawing board|as ever|no progress)\b'
  - '原点|原地|白干|没进展|毫无|纹丝不动|没卵用|然并卵'
regret:
  - '\b(unfortunately|sadly|afraid|nope|nah|ugh|alas|too soon|thought it)\b|:\(|[😭😢😞😩😤😡🙃🙄👎❌💀]'
  - '可惜|遗憾|唉|哎|呵呵|白[忙搞折费]|以为|才怪|寂寞|个鬼|无语'
joy:
  - '\b(finally|yay|woo+\w*|phew|lifesaver|legend|you were right|saved)\b|[🎉✅🥳🚀]'
  - '终于|总算|果然|居然|完美|确实是'
future:
  - '\b(ill|i will|will (try|test|check|do|report|let|get|give|see|update|confirm|run|look)|gonna|going to|about to|let me|lemme|later|tomorrow|tmrw?|tonight|weekend|(mon|tues|wednes|thurs|fri)day|next week|yet|brb|sec|hang on|hold on|gimme|give me|(trying|testing|installing|checking|downloading|rebuilding)( \w+)? now|get back|report back|let you know|when i(m| get| have| am))\b'
  - '晚点|明天|明早|回头|等[下会我一有]|稍[等后]|一会|待会|晚上|今晚|周末|下周|下班|回[去家]|改天|有空|抽空|试试|试一下|试下|看看|还没|正在|这就|马上|我先|我去|再(试|说|来|反馈|看|测|弄)'
hope:
  - '\b(hope\w*|should|might|maybe|if|whether|fingers|probably|promising|sounds|looks like)\b|🤞'
  - '希望|但愿|应该|如果|要是|可能|也许|估计|看起来|的话'
tried:
  - '\b(tried|did (that|it|all|what|every)|followed|after|reinstalled|upgraded|downgraded|updated|changed|added|switched|ran|set it)\b'
  - '试了|试过|按你|照[着做你]|改[了完]|换了|装了|之后|以后|后就'
question:
  - '[?？]|^(\w+,? )?(how|where|what|whats|which|why|when|will (it|that|this)|would|does|do i|is (it|that|this|there)|are|can|could|should i|wont)\b'
  - '吗|么$|呢|怎么|咋|如何|哪|啥|什么|多少|多大|是不是|会不会|要不要|能不能|行不行|可不可以|有没有|是否|对吧'
how:
  - '\b(how (do|to|can|would|should|much|many)|where|which|what (does|do you|is|should|value)|whats|explain|example|mean|understand|not sure (how|where|what)|no idea how|do i|should i|safe|affect)\b'
  - '怎么[^还又办回]|咋[^办还]|如何|在哪|哪[个里一]|什么意思|是[啥什]|解释|例子|没看懂|不懂|不会[弄改操设]|影响|具体|需要.*吗'
about_the_fix:
  - '\b(that|this|the) (line|flag|command|setting|step|option|fix|variable|change|code|snippet|version)\b|\bstep \d|\b(do|put|add|set|run|change) (it|that|this)\b'
  - '[这那](行|句|样|么|条|段)|[这那]个(参数|命令|设置|方法|变量|配置)|第.步|你说的'
person:
  - '\b(humans?|person|mods?|moderators?|admins?|maintainers?|devs?|developers?|staff|experts?|support|engineers?|escalat\w*|agent|helper|the team)\b'
  - '人工[^智]|人工$|真人|活人|管理|版主|群主|客服|开发|维护者|官方|工作人员|技术支持|[找叫来换]个?人|工程师|作者|研发|专家|项目组'
anybody:
  - '\b(some(one|body)|any(one|body)|people)\b'
  - '有人|有没有人|谁|大佬|同学'
calls_person:
  - '\b(humans?|person|mods?|moderators?|admins?|maintainers?|devs?|developers?|staff|engineers?|some(one|body)|any(one|body))\b.{0,30}\b(look|help|check|pl[sz]|please|around|online|available|chime|weigh|step in|jump in|answer|review|eyes|assist)'
  - '\b(talk|speak|chat) (to|with)\b|\b(get|want|need|ping|call|tag|ask|reach|like|prefer|contact|summon)( \w+){0,3} (humans?|person|mods?|moderators?|maintainers?|devs?|developers?|staff|engineers?|some(one|body))\b|escalat|\b(real|actual|live) (person|human|people)'
  - '(转|找|叫|请|要|求|来|换|让|联系|呼叫|艾特|麻烦).{0,5}(人工|真人|活人|个人|管理|版主|群主|开发|维护者|官方|工程师|作者)|(人工|真人|管理员?|版主|群主|开发者?|维护者|人).{0,6}(看[看下一]|帮|在吗|在不在|在线|介入|跟进)'
declines:
  - '\b(no need|dont need|never ?mind|nvm)\b'
  - '不用[了叫找]|不需要'
close_it:
  - '\b(can( be)?|to|please|free to) close|\bclose (it|this)|\bmark\w*( \w+){0,2} (re)?solved|calling it|figured it out|got it (work|runn|to work|going)'
  - '结帖|关帖|可结|可以关|关了吧|标记为'
absent_trouble:
  - '\b(no|not|nothing|never|zero|without|doesnt|didnt|hasnt|havent|isnt|dont|cant)\b( \w+){0,3} (errors?|crash\w*|fail\w*|oom\w*|hang\w*|complain\w*|throw\w*|problems?|issues?|warnings?|nans?|reproduce|broken)\b'
  - '(没有?|不再?)(再|出|出现|任何|什么|啥)?(报错?|崩|挂|爆|闪退|问题|毛病)'
completes:
  - '\b(loads|imports|builds|compiles|starts|started training|finished|complet\w+|detected|recogni[sz]ed|shows up|(goes|went) through|took care|all it (took|needed)|back (on track|in business|up)|up and running|happ(y|ily)|smooth\w*|is training|its training)\b'
  - '能.{1,6}了|跑完|装上了|识别到|加载出|编译过|完事|改好|弄好|没事了|妥了|欧克'
condition:
  - '\b(if|once|whether|hope\w*|wish|supposed to|should( have)?|when|until|see if)\b( \w+){0,4} (work|fix|solv|help|do it|does it|run)'
  - '(好|成功|解决|跑通|行|有结果)了?的?话?.{0,2}(再|就来|告诉|跟你|回来|来说)|(如果|要是|希望|但愿).{0,6}(好|成|解决|行|用)|好没好|行不行'
recurs:
  - '\b(still (get|see|fail|crash|broke|the same|happen|not|no|doesnt|throw|say|hav|there|stuck|hang|die|oom)\w*|(same|identical|exact) (\w+ )?(error|thing|problem|issue|result|crash|traceback|message|output|spot|place|line)|as (it was|it did|before)|square one|where i started|no (change|difference|luck|effect|dice|joy)|(did|changed|does) nothing|nothing (changed|happened))'
  - '还是(不|没|报|一样|老|这|那|会|崩|卡|爆|挂|错)|又(坏|复现|出现|死|不行)|没变|白搭|一模一样|没区别'
asks_plainly:
  - '^((ok|so|and|but|thanks|sorry|hmm|wait) )*(how|where|which|what|why|will|would|wouldnt|wont|does|do i|is|isnt|are|can i|should i|could you|can you)\b.*\?'
  - '(吗|么|呢|不|没)[?。 ]*$|还是.{1,12}\?|为什么|为啥'
lost:
  - '\b(dont (understand|get|know (how|where|what))|not sure (how|where|what)|lost|confus\w*|walk me|no idea (how|where))\b'
  - '没(看懂|明白|懂)|看不懂|不明白|不(知道|清楚)(怎么|该|在哪|放)'
topic:
  - '\b(loss|accuracy|dataloader|tokenizer|checkpoints?|inference|onnx|tensorboard|wandb|validation|eval\w*|outputs?|predictions?|dataset|export|kernel|multi.?gpu)\b'
  - '精度|准确率|推理|导出|保存|验证集|数据集|利用率|多卡|权重|预测|速度'
chatter:
  - '\b(lol|lmao|haha\w*|tbh|lunch|coffee|weekend|morning|night|everyone|folks|conference|thesis|advisor|deadline)\b|[😂🤣]'
  - '哈哈|大家|各位|吃|导师|毕设|论文|开会|晚安|早上好'
request:
  - '\b(please|pls|plz|(take|have) a look|look at|talk to|speak|i (want|need)|id (like|rather)|get me|ping|call|tag)\b'
  - '请|麻烦|帮[我忙]|我要|我想|叫|转|联系|看一?[下眼]'
contrast:
  - '\b(but|though|tho|however|except|although)\b'
  - '但|不过|可是|然而|只是|结果'
another:
  - '\b(also|btw|by the way|another|different|unrelated|separate\w*|new (one|error|issue|problem|question)|next|one more|not related|while (youre|i have)|other question|plus|oh and|second (question|issue|problem)|other (thing|script|project|machine)|instead|something else|while im here|off topic)\b'
  - '另|顺便|还有[个一，]|再[问请]|对了|话说|新的|新问题|别的[错问项]|其他[错问]|下一个|换个|题外|变成|变了|这回|不一样|无关|又有|又遇|还有我|别的|顺带|趁机|再来一|没关系，|第二个问题'
now_trouble:
  - '\bnow (i get|im get|i have|i see|i hit|it (says|fails|throws|crashes|complains|hangs|gives|cant|wont|dies)|its (a|an|saying|complaining)|theres|the|my|getting|a )'
  - '现在(又|报|提示|变|出|是|成)|这下又|接着|然后又'
correcting:
  - '\b(actually|oops|whoops|my (bad|mistake)|correction|i meant|meant|typo|misread|misspoke|was wrong|turns out|i said|i lied|mixed|wait|edit|sorry)\b|^\*|\d,? not \w*\d'
  - '[说搞看打写记弄给发]错|其实|实际|更正|纠正|口误|记混|不是.*是|是.*不是|抱歉|不好意思|才发现'
setup:
  - '\d\.\d|\b(rtx|gtx|[1-5]0[5-9]0|[avht]\d+|windows|win ?1\d|linux|ubuntu|centos|debian|mac\w*|wsl2?|colab|kaggle|cpu|\d+ ?gb?)\b'
  - '系统|显卡是|版本是|我用的|用的是'
output:
  - '\[log\]'
showing:
  - '\b(heres?|attached|below|full|whole|rest of|logs?|traceback|trace|output|screenshot|pasted?|context)\b'
  - '日志|完整|如下|补充|堆栈|截图|附件|附上|贴|输出'
thanks:
  - '\b(thanks?|thx|ty|tysm|cheers|appreciate\w*)\b|🙏'
  - '谢|辛苦'
assent:
  - '^(ok|okay|k|got it|i see|alright|cool|nice|lol|haha\w*|hmm+|ah+|oh+|makes sense)\b'
  - '^(好的|好嘞|好吧|收到|明白|懂了|了解|嗯|哦|哈哈|原来)'
mention:
  - '@\S|\b(dude|mate|bro|guys|you guys|yours)\b'
  - '兄弟|楼上|你们|你那|老哥'

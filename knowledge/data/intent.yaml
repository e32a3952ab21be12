# Cues in a user's own words, as RE2 expressions over lower-case text. Each group is one feature of the model that
# tells reports from other talk; run `python -m tools.train_intent` after a change.
own_trouble:
- \b(i|we)('m| am| are|'re|'ve| have)? (always |only |also |still |just |keep |kept |now |then |been )*(get|getting|got|hit|hitting|see|seeing|run into|ran into|running into|receive|receiving|facing|stuck|can't|cannot|couldn't|unable|encounter\w*)\b
- \b(i|we)('m| am| are|'re|'ve| have| was| were)? (already |also )?(trying|tried|followed|following)\b
- \b(fails?|failing|crash(es|ing)|dies|hangs|breaks|stops|throws|aborts|exits|freezes) (for me|with|on|at|when|after|in|here|during|and|as|like|right|before|because)\b
- \b(won't|doesn't|does not|isn't|is not|no longer|never) (work|working|start|run|load|build|compile|install|import|see|find|use|detect|finish)
- 报错(如下|信息|了|:|是)|报(了|这个|以下|如下|下面)|出现(了|如下|以下|下面|这个)|(遇到|碰到)(了|这个|一个|如下)|(一直|总是|老是|就|直接|突然|时|后|就会)(报|崩|闪退|卡|退出|挂|失败|出错|提示)|(装|跑|用|导入|加载|编译|启动|识别|检测|训练)不(了|上|起来|到|通|过)
while_doing:
- \b(when|whenever|after|if|once|as soon as|every time) (i|we) \w+
asks_for_help:
- \b(any (ideas?|clues?|suggestions?|hints?|help|advice|fix|workaround)|please (help|fix|advise)|no (idea|clue)|what (do|should|can) i do|is (there|this) (a|an) (known|fix|easy fix|workaround)|help me|need help|can (any|some)(one|body)|could (any|some)(one|body))\b
- \b(how (do|can|should) (i|we)|how to) (fix|solve|resolve|get (rid|past|around)|debug|avoid|make)\b
- \bwhat('s| is| am i| did i| could be| does (this|that|it)) (wrong|going on|happening|doing wrong|do wrong|missing|causing|mean|the (problem|cause))
- \b(is (this|that|it) (a problem|a bug|normal|expected|harmless|bad|serious|safe)|should i (worry|be worried)|can i ignore|anyone (else )?(seen|hit|run|had|know why)|why (does|is|do|can't|would|won't|am)\b[^.]*\?)
- 请问|有(啥|什么|没有)?办法|求助|求教|求解|救命|请教|帮(我|忙)看|怎么(办|解决|回事|处理|改|弄|破)|如何(解决|处理)|咋(办|回事|整|解决)|(什么|啥)(原因|问题|情况|意思)|为(什么|啥|何)|哪里(出|错|不对|有问题)|有(没有)?人(遇到|碰到|知道)|有影响吗|正常吗|要紧吗|能忽略|可以忽略吗
- \b(what's the (real |root )?cause|any way around|how (do|can) i get rid|why would)|哪里.{0,2}错|为啥|原因是(啥|什么)|求指点|麻烦各位|怎么破
question:
- \?|[吗呢么]($|[ 。,!])
trouble:
- \b(error|fail|crash|segfault|die[sd]|hang|stuck|freez(es|ing)|broke|break|exception|oom\b|nan\b|can't|cannot|won't|wrong|missing|not found|killed|slow|out of memory|warning|false\b|negative|unable|problem|gone\b)
- 报错|错误|出错|失败|崩|闪退|卡住|卡死|卡在[^哪]|异常|不了|不上|无法|不能|找不到|没有|不足|不够|溢出|退出|不到|很慢|特别慢|警告|少了|问题|不对|负
symptom:
- \b(hangs?|stuck|freezes|crash(es|ed)|dies|exits|segfaults?|killed|nan|(n't|not|never) (see|detect|find|use|using|recogni[sz]e)\w* (\w+ )?gpu)\b
- 卡住|卡死|闪退|崩溃|直接退出|就没了|(检测|识别|找|用|调用)不(到|了|上).{0,4}(gpu|显卡)
wrong_output:
- \b(garbage|gibberish|garbled|meaningless|(all|completely|totally|only) (black|zeros?|noise)|black (images?|masks?|frames)|(are|is|look|looks) random|(is|stays|remains) (always |still |at )?(0|zero)\b|never stops|keeps (repeating|growing|increasing|rising)|(not|n't) (decrease|converge|learn|match|go down)|no (effect|audio|sound|output))
- 乱码|全黑|黑图|全是(噪|0|错)|(一直|始终|都)[是为] ?(0|零)|不一致|不下降|不收敛|停不下来|没有?效果|不生效|(一直|不断)(涨|增|重复)|[很太]慢|打不开
persists:
- \b(still (get|got|see|fail|crash|have|the same|broken|not|no|doesn't|happen|there|hang|say)|but (now|then|it|i)\b|now i (get|have|see)|didn't (help|work|fix)|no luck|same (error|problem|issue|thing)|however)
- 还是(报|不|一样|会|有|没|失败|崩|这样|同样)|仍然|依然|依旧|但是|可是|又(报|出现)|没用|不管用|都不行|也不行|同样的(错|问题)|却
- \b(worked (before|yesterday|fine until)|used to work|already (tried|reinstalled)|next (one|error)|new error)\b|重装.{0,3}[遍次]|(试|装)过了|明明|现在(是|变成|报)|这次是
advice:
- \b(if|when|whenever) (you|anyone|someone|anybody)('re| are)? (ever |still |else )?(get|see|hit|run|are|have|end|come|seeing|getting|gets|hits|sees|runs)\b
- (^|\n|[.,:;!>-] ?|\b(so|then|and|just) )you('re| are| need| should| just| have to| probably| want| must|'ll|'ve| forgot| installed| can (just|also|safely|ignore|fix))\b
- \b(that|this|it|which|error|one|message|line)['"`]? (usually |just |only |almost always |always |basically |simply |typically )*means\b[^?]*$
- \b(hope (that|this|it) helps|the (usual )?fix is|should (fix|do|sort) it|fixes (it|that|this)|and you're (good|fine|set)|(it'll|it will|it should) go away|nine times out of ten|pro ?tip|psa|fyi|for (future|anyone)|see the (pinned|faq)|in your case|(can|could) you (post|paste|share|send|show) (the|your)|safe to ignore[^?]*$|(is|are|'s) harmless[^?]*$)
- \b(that|it|this)('s| is) (just |usually |almost always |a |the |your )+(classic|known|well-known|version|driver|old|usual)\b[^?]*$
- (^|[.:;>-] |, |\n)(just |simply |then |so |first )?(try|downgrade|upgrade|pin|lower|reduce|reinstall|switch to|make sure|double-check|check (your|that|whether)|install the|reboot)( [^?\n]*)$
- 你(那个|这个|这是|这种|的.{0,12}(太|不|没|是)|先|把|得|要|需要|应该|可以|试|看看|装的|用的|换|是不是)|楼(上|主)|试试(看)?([^?吗]*$)|就(行|可以|能解决)了?($|[。,!~ \n])|就好了($|[。,!~ \n])|即可|建议(你|先|用|换|升|降|重|把)|(一般|通常|多半|基本|八成|大概率)(都|就)?是[^?吗]*$|(如果|要是|以后)(你|大家|再|有人)?(遇到|看到|碰到|报)|(麻烦|请)(把|贴)|贴一下|不用管|(可以|直接)忽略[^?吗]*$|(装|改|换|降|升级?|加|设置|重装|重启|检查)一下[^?吗]*$|供.{0,4}参考
- ^@\S+ |§['\"`]? ?(is|are|just|only|usually|always|=|->|=>|means|comes|happens)\b ?(a |an |the |just |only |because|what|you|when|from|expected|normal|harmless|almost|usually)
- § ?(是因为|说明|表示|意思是|的话|一般|通常|不影响|不用)|[^?吗]吧($|[。!~])
solved:
- \b((that|this|it) (fixed|solved|did) (it|the)|(is|was|are|it's|now|marking as|mark as|problem|all) (solved|fixed|resolved|sorted)|(error|crash|warning|problem|issue|it)['"`]? (is|has) gone|went away|works (fine |perfectly |again |great )?now|working (again|now)|now works|no more|turn(s|ed) out|never ?mind|nvm|figured (it )?out|did the trick|finally (got it|fixed|work|conver|solved)|my (bad|own fault|mistake)|(fixed|solved) (it|by|the|my)|that worked|it worked)\b
- ^(solved|fixed|resolved)\b
- 已(经)?(解决|修复|搞定)|解决了|搞定|跑通了|跑起来了|就(不|没)(再)?(报错|崩|闪退|出现)|不(再)?报错了|不报了|(后|就|现在|终于)(好|正常|可以|成功|没问题|消失)了|现在.{0,6}一切正常|不用看了|打扰了|是我(自己)?(忘|搞错|写错|手滑)|原来是|虚惊|找到原因|再也没
- \b(disappeared|vanished|cured|cleared|got rid of|sorted( it)?|is history|(hasn't|haven't|never) (seen|come back|had)|all good|(runs|trains|training|works) (runs )?(fine|happily|great)|closing the loop|good news|for the record|confirmed:)
- (就|后|也|都|§ ?)(消失|没了|没有了|不报了|解决)|没再|再没|不再|结帖|真香|都认到|(训练|运行|启动|推理)(都|一切)?正常($|[,。!])|正常(启动|训练|运行)
thanks:
- \b(thanks|thank you|thx|cheers)\b|谢谢|感谢|多谢
news:
- \b(heads up|release notes?|changelog|(was|got|been|just|is) (merged|released)|is out( now|[.,!]|$)|(my|a|the) pr\b|pull request|(this|the|next|new) (release|version|patch|nightly) (fixes|adds|includes|brings)|highlights|announc\w+|blog post|wrote (up|a)|tutorial on|added (a|an|it) .{0,30}(faq|docs)|known issues)
- 发布了|正式发布|已(经)?(合入|合并)|更新日志|修复了|提了.{0,4}pr|写了(一|个)?(篇|份)|整理了|分享(个|一|下)|公告|直播|下个版本
- \b(v?\d+\.\d+[\d.]* (is out|is up|dropped|ships|resolves|fixes|removes|adds|brings)|to the (faq|docs))|上线|修[了掉]|优化了|加到.{0,4}(faq|文档)
banter:
- 说实话|个人感觉|好读|好用多了
- \b(lol|lmao|haha\w*|hot take|unpopular opinion|my (brain|life|love life|motivation|weekend|wallet|social)|coffee|t-shirt|tattoo|band name|meme|remember when|back in (the day|20\d\d)|used to (get|see|hit)|i miss|favou?rite error|nightmares?|rite of passage|interview(ed|er)?|me (when|after|at|on)|story of my)\b|😂|🤣|😅|🙃|💀|🎉
- 哈哈|笑死|狗头|doge|我的(脑子|大脑|人生|钱包|头发)|脑子|当年|想当初|面试|段子|表情包|做梦|梦见|梦到|打工人|摸鱼|下班|吐槽
hypothetical:
- \b((way|how (do i|to|can i|would i|should i)|want to|like to) (to )?(catch|raise|throw|trigger|simulate|mock|test for|handle|provoke)|nothing('s| is) (failing|broken|wrong)|not (getting|seeing|hitting) (any|an|it)|just curious|out of curiosity|difference between|for (a|my) (talk|slide|blog|test|lecture|course)|unit test|in theory|hypothetical\w*|before i (buy|start|upgrade)|(should|shall) (we|this|it) (raise|throw|say))
- (怎么|如何|想)(主动|手动|优雅地?)?(抛|捕获|触发|模拟)|(目前|现在|暂时|还)(还)?没(有)?(报错|出错|问题|遇到)|纯(属|粹)?好奇|有什么区别|区别是|单测|单元测试|符合规范
how:
- \b(how (do|can|to)|i (want|need|would like|'d like) to|is there a)\b|怎么|如何|怎样|想(看|知道|要|查)

"""Names that are written in several ways. The first spelling of each row stands for the rest."""

ALIASES = """
United States, US, USA, United States of America, America, American, Hoa Kỳ, Mỹ, Förenta staterna
United Kingdom, UK, Britain, Great Britain, British, Storbritannien, Vương quốc Anh
European Union, EU, Europeiska unionen, Liên minh châu Âu
United Nations, UN, FN, Förenta nationerna, Liên Hợp Quốc, Liên Hiệp Quốc, LHQ
World Health Organization, WHO, World Health Organisation, Världshälsoorganisationen
NATO, North Atlantic Treaty Organization
CDC, Centers for Disease Control and Prevention, Centers for Disease Control
FDA, Food and Drug Administration
IPCC, Intergovernmental Panel on Climate Change
NASA, National Aeronautics and Space Administration
NOAA, National Oceanic and Atmospheric Administration
COVID-19, Covid, Covid19, Coronavirus, SARS-CoV-2
World War II, WWII, WW2, Second World War, World War Two
World War I, WWI, WW1, First World War, World War One
Democratic Party, Democrat, Democratic
Republican Party, Republican, GOP
Soviet Union, USSR, Soviet, Sovjetunionen, Liên Xô
United Arab Emirates, UAE, Förenade Arabemiraten
New York, New York City, NYC
Ho Chi Minh City, Saigon, TP HCM, TPHCM, HCMC, TP Hồ Chí Minh
Beijing, Peking, Bắc Kinh
Moscow, Moskva, Matxcơva
Gothenburg, Göteborg
Copenhagen, Köpenhamn
Europe, European, Europa, châu Âu
Africa, African, Afrika, châu Phi
Asia, Asian, Asien, châu Á
Antarctica, Antarctic, Antarktis, Nam Cực
Afghanistan, Afghan
Australia, Australian, Australien, Úc
Austria, Austrian, Österrike
Belgium, Belgian, Belgien, Bỉ
Brazil, Brazilian, Brasilien
Cambodia, Cambodian, Kambodja, Campuchia
Canada, Canadian, Kanada
China, Chinese, Kina, Trung Quốc, PRC
Cuba, Cuban, Kuba
Denmark, Danish, Danmark, Đan Mạch
Egypt, Egyptian, Egypten, Ai Cập
England, English
Finland, Finnish, Phần Lan
France, French, Frankrike, Pháp
Germany, German, Tyskland, Đức
Greece, Greek, Grekland, Hy Lạp
Hungary, Hungarian, Ungern
India, Indian, Indien, Ấn Độ
Indonesia, Indonesian, Indonesien
Iran, Iranian
Iraq, Iraqi, Irak
Ireland, Irish, Irland
Israel, Israeli
Italy, Italian, Italien
Japan, Japanese, Nhật Bản, Nhật
Kenya, Kenyan
Laos, Lào
Mexico, Mexican, Mexiko
Myanmar, Burma, Burmese
Netherlands, Dutch, Holland, Nederländerna, Hà Lan
Nigeria, Nigerian
North Korea, North Korean, DPRK, Nordkorea, Triều Tiên
Norway, Norwegian, Norge, Na Uy
Pakistan, Pakistani
Palestine, Palestinian, Palestina
Philippines, Filipino, Filippinerna
Poland, Polish, Polen, Ba Lan
Portugal, Portuguese, Bồ Đào Nha
Russia, Russian, Russian Federation, Ryssland, Nga
Saudi Arabia, Saudi, Saudiarabien
Scotland, Scottish, Skottland
South Africa, South African, Sydafrika, Nam Phi
South Korea, South Korean, Sydkorea, Hàn Quốc
Spain, Spanish, Spanien, Tây Ban Nha
Sweden, Swedish, Swede, Sverige, Thụy Điển
Switzerland, Swiss, Schweiz, Thụy Sĩ
Syria, Syrian, Syrien
Taiwan, Taiwanese, Đài Loan
Thailand, Thai, Thái Lan
Turkey, Turkish, Türkiye, Turkiet, Thổ Nhĩ Kỳ
Ukraine, Ukrainian, Ukraina
Vietnam, Vietnamese, VN
Wales, Welsh
"""

NICKNAMES = """
william bill will, robert bob rob, joseph joe, james jim jimmy, michael mike, richard dick rick,
thomas tom, edward ed ted, bernard bernie, elizabeth liz, anthony tony, stephen steven steve,
christopher chris, margaret maggie, john jack, charles chuck charlie, andrew andy, david dave
"""

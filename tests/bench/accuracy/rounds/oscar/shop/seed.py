"""The made-up shop's products, customers, orders, reviews and voucher."""

from datetime import datetime, timezone
from decimal import Decimal

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command
from oscar.apps.address.models import Country, UserAddress
from oscar.apps.basket.models import Basket
from oscar.apps.catalogue.categories import create_from_breadcrumbs
from oscar.apps.catalogue.models import Product, ProductClass
from oscar.apps.offer.models import Benefit, Condition, ConditionalOffer, Range
from oscar.apps.order.models import ShippingAddress
from oscar.apps.partner.models import Partner
from oscar.apps.partner.strategy import Default
from oscar.apps.voucher.models import Voucher
from oscar.test.factories import create_order
from PIL import Image

PRODUCTS = [  # Title, type, category, price, stock, colour of its picture.
    ("Enamel Mug", "Household", "Kitchen", "8.50", 40, "steelblue"),
    ("Copper Kettle", "Household", "Kitchen", "54.00", 3, "peru"),
    ("Linen Apron", "Household", "Kitchen", "22.00", 12, "tan"),
    ("Oak Bread Board", "Household", "Kitchen", "31.00", 0, "burlywood"),
    ("Watering Can", "Tool", "Garden", "19.00", 15, "seagreen"),
    ("Hand Trowel", "Tool", "Garden", "11.25", 25, "gray"),
    ("Pruning Shears", "Tool", "Garden", "27.50", 7, "firebrick"),
    ("Copper Plant Tags", "Tool", "Garden", "6.00", 60, "chocolate"),
    ("Soups for Winter", "Book", "Books > Cookery", "16.00", 9, "orange"),
    ("Everyday Bread", "Book", "Books > Cookery", "18.00", 14, "wheat"),
    ("The Small Orchard", "Book", "Books > Growing", "24.00", 5, "olive"),
]
PEOPLE = [("Maya", "Holt", "12 Mill Lane", "Leeds", "LS1 4AB"),
          ("Tom", "Reyes", "3 Quay Street", "Bristol", "BS1 2JL"),
          ("Priya", "Nair", "88 Castle Road", "York", "YO1 9SA")]
ORDERS = [("Maya", "Complete", {"Enamel Mug": 2, "Linen Apron": 1}),
          ("Tom", "Pending", {"Watering Can": 1, "Hand Trowel": 2}),
          ("Priya", "Being processed", {"Soups for Winter": 1}),
          ("Maya", "Pending", {"Pruning Shears": 1}),
          ("Tom", "Cancelled", {"Everyday Bread": 3})]
REVIEWS = [("Enamel Mug", "Tom", 5, "Survives camping", "Dropped it twice and not a chip."),
           ("Enamel Mug", "Priya", 3, "Rim gets hot", "Handsome, but let your tea cool first."),
           ("Watering Can", "Priya", 4, "Pours gently", "Just right for seedlings.")]


def _date(year, month, day):
    return datetime(year, month, day, 10, tzinfo=timezone.utc)


def _products():
    partner = Partner.objects.create(name="Fernleigh Warehouse")
    Partner.objects.create(name="Northern Books")
    settings.MEDIA_ROOT.mkdir()
    Image.new("RGB", (400, 300), "gainsboro").save(settings.MEDIA_ROOT / "image_not_found.jpg")
    for number, (title, kind, category, price, stock, colour) in enumerate(PRODUCTS, 1):
        product = Product.objects.create(
            title=title, upc=f"5010{number:02}", description="<p>A customer favourite.</p>",
            product_class=ProductClass.objects.get_or_create(name=kind)[0])
        product.categories.add(create_from_breadcrumbs(category))
        product.stockrecords.create(partner=partner, partner_sku=f"FL-{number:02}",
                                    price=Decimal(price), num_in_stock=stock)
        Image.new("RGB", (400, 300), colour).save(settings.MEDIA_ROOT / f"{number}.jpg")
        product.images.create(original=f"{number}.jpg")


def _customers():
    for code, name in (("GB", "United Kingdom"), ("IE", "Ireland"), ("FR", "France")):
        Country.objects.create(iso_3166_1_a2=code, printable_name=name, name=name,
                               is_shipping_country=True)
    User.objects.create_superuser("Olive", "olive@fernleigh.example", "lantern42",
                                  first_name="Olive", last_name="Grant")
    for first, last, street, city, postcode in PEOPLE:
        names = {"first_name": first, "last_name": last}
        user = User.objects.create_user(first, f"{first.lower()}@mail.example", "lantern42",
                                        **names)
        UserAddress.objects.create(user=user, line1=street, line4=city, postcode=postcode,
                                   country_id="GB", **names)
    for number, (name, status, lines) in enumerate(ORDERS, 1):
        user, address = User.objects.get(username=name), ShippingAddress()
        user.addresses.get().populate_alternative_model(address)
        address.save()
        basket = Basket.objects.create(owner=user)
        basket.strategy = Default()
        for title, quantity in lines.items():
            basket.add_product(Product.objects.get(title=title), quantity)
        create_order(str(100000 + number), basket, user, address, status=status,
                     date_placed=_date(2025, 3, number * 4))
    for title, name, score, heading, body in REVIEWS:
        Product.objects.get(title=title).reviews.create(
            user=User.objects.get(username=name), score=score, title=heading, body=body, status=1)


def _voucher():
    everything = Range.objects.create(name="Whole shop", includes_all_products=True)
    offer = ConditionalOffer.objects.create(
        name="Ten percent off", offer_type=ConditionalOffer.VOUCHER,
        condition=Condition.objects.create(range=everything, type=Condition.COUNT, value=1),
        benefit=Benefit.objects.create(range=everything, type=Benefit.PERCENTAGE, value=10))
    for name, code, year in (("Welcome gift", "WELCOME10", 2099), ("Old sale", "SPRING24", 2024)):
        Voucher.objects.create(name=name, code=code, start_datetime=_date(2024, 3, 1),
                               end_datetime=_date(year, 6, 1)).offers.add(offer)


def fill():
    call_command("migrate", run_syncdb=True)
    _products()
    _customers()
    _voucher()
    call_command("rebuild_index", interactive=False)

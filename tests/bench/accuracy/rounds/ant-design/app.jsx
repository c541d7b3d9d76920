import { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import {
  App, Avatar, Badge, Breadcrumb, Button, Drawer, Dropdown, Flex, Layout, List, Menu, Space,
  Typography,
} from "antd";
import {
  AppstoreOutlined, BellOutlined, CarOutlined, DashboardOutlined, MenuFoldOutlined,
  MenuUnfoldOutlined, SettingOutlined, ShopOutlined, ShoppingCartOutlined, UserOutlined,
} from "@ant-design/icons";
import "antd/dist/reset.css";
import { Catalog } from "./catalog.jsx";
import { Orders } from "./orders.jsx";
import { Dashboard, Help, Supplier } from "./pages.jsx";
import { Settings } from "./settings.jsx";
import { Shipment } from "./shipment.jsx";

const SCREENS = {
  dashboard: ["Dashboard", Dashboard],
  orders: ["Orders", Orders],
  shipment: ["New shipment", Shipment],
  catalog: ["Catalog", Catalog],
  supplier: ["Supplier", Supplier],
  settings: ["Settings", Settings],
  help: ["Help", Help],
};

const MENU = [
  { key: "dashboard", label: "Dashboard", icon: <DashboardOutlined /> },
  { key: "orders", label: "Orders", icon: <ShoppingCartOutlined /> },
  { key: "shipment", label: "New shipment", icon: <CarOutlined /> },
  { key: "catalog", label: "Catalog", icon: <AppstoreOutlined /> },
  { key: "supplier", label: "Supplier", icon: <ShopOutlined /> },
  {
    key: "admin", label: "Administration", icon: <SettingOutlined />,
    children: [{ key: "settings", label: "Settings" }, { key: "help", label: "Help" }],
  },
];

const route = () => location.hash.slice(2) || "dashboard";
const go = ({ key }) => { location.hash = `/${key}`; };

function Shell() {
  const [screen, setScreen] = useState(route);
  const [collapsed, setCollapsed] = useState(false);
  const [inboxOpen, setInboxOpen] = useState(false);
  const [notices, setNotices] = useState(
    ["Decaf Filter is out of stock", "Garnet Hotel paid invoice 88", "Van 2 is due for service"]);
  useEffect(() => {
    const follow = () => setScreen(route());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const [title, Screen] = SCREENS[screen] ?? SCREENS.dashboard;
  return (
    <Layout style={{ minHeight: "100vh" }}>
      <Layout.Sider collapsible collapsed={collapsed} trigger={null}>
        <div style={{ color: "white", fontSize: 18, padding: 20 }}>
          {collapsed ? "LW" : "Larkspur Wholesale"}
        </div>
        <Menu theme="dark" mode="inline" items={MENU} selectedKeys={[screen]} onClick={go} />
      </Layout.Sider>
      <Layout>
        <Layout.Header style={{ background: "white", padding: "0 24px" }}>
          <Flex justify="space-between" align="center" style={{ height: "100%" }}>
            <Space>
              <Button type="text" onClick={() => setCollapsed(!collapsed)}
                icon={collapsed ? <MenuUnfoldOutlined /> : <MenuFoldOutlined />} />
              <Breadcrumb items={[{ title: "Home", href: "#/dashboard" }, { title }]} />
            </Space>
            <Space size="large">
              <Badge count={notices.length}>
                <Button shape="circle" icon={<BellOutlined />} onClick={() => setInboxOpen(true)} />
              </Badge>
              <Dropdown menu={{
                onClick: go,
                items: [{ key: "settings", label: "My settings" },
                  { key: "help", label: "Get help" },
                  { key: "switch", label: "Switch company", disabled: true }],
              }}>
                <Space><Avatar icon={<UserOutlined />} />Mira Tolland</Space>
              </Dropdown>
            </Space>
          </Flex>
        </Layout.Header>
        <Layout.Content style={{ padding: "16px 24px" }}>
          <Typography.Title level={3}>{title}</Typography.Title>
          <Screen />
        </Layout.Content>
      </Layout>
      <Drawer title="Notifications" open={inboxOpen} onClose={() => setInboxOpen(false)}
        extra={<Button onClick={() => setNotices([])}>Clear all</Button>}>
        <List dataSource={notices} renderItem={(notice) => <List.Item>{notice}</List.Item>} />
      </Drawer>
    </Layout>
  );
}

createRoot(document.getElementById("root")).render(<App><Shell /></App>);
